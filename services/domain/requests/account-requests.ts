// Requests as a client's account sees them. It learns that an item is answered, and never with what.
import { sql } from 'slonik';
import { z } from 'zod';
import type { Requester } from '../../platform/http/requester.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import { recordEvents } from '../journal/events.ts';
import { holdOpenItem, IS_OWED, ITEM_STATES, itemEvent } from './items.ts';

const accountItem = z.object({
  id: z.string(),
  name: z.string(),
  state: z.enum(ITEM_STATES),
  /** Why staff returned it. */
  reason: z.string().nullable(),
  isNothing: z.boolean(),
});
export type AccountItem = z.output<typeof accountItem>;

const accountRequest = z.object({
  id: z.string(),
  clientId: z.string(),
  clientName: z.string(),
  title: z.string(),
  note: z.string().nullable(),
  dueOn: z.string(),
  items: z.array(accountItem),
});
export type AccountRequest = z.output<typeof accountRequest>;

const MAX_REQUESTS = 100;

/**
 * The requests with one of these items or else, those that owe an answer first, the ones that staff
 * have not finished with. One that is all answered goes after two months, accepted or not.
 */
export function readAccountRequests(
  db: Queries,
  accountId: number,
  itemIds?: readonly string[],
): Promise<readonly AccountRequest[]> {
  const wanted = itemIds
    ? sql.fragment`i.id = any(${sql.array(itemIds, 'uuid')})`
    : sql.fragment`${IS_OWED} or (i.state = 'answered' and i.answered_at > now() - interval '60 days')`;
  // Working out an item's state costs far more than this.
  const mayBeWanted = itemIds
    ? wanted
    : sql.fragment`i.accepted_at is null and i.cancelled_at is null`;
  return db.any(sql.type(accountRequest)`
    select s.id, c.id as client_id, c.name as client_name, s.title, s.note,
      to_char(s.due_on, 'YYYY-MM-DD') as due_on, own.items
    from (
      select s.* from bindings b join sendings s on s.client_id = b.client_id and s.due_on is not null
      where ${accountOwns(accountId, 'b')}
        and exists (select from request_items i where i.sending_id = s.id and ${mayBeWanted})
      offset 0
    ) s
    join clients c on c.id = s.client_id,
    lateral (
      select bool_or(${wanted}) as is_wanted, bool_or(${IS_OWED}) as is_owed, json_agg(json_build_object(
        'id', i.id, 'name', i.name, 'state', i.state, 'reason', i.reason, 'isNothing', i.nothing_at is not null
      ) order by i.place) as items
      from item_states i where i.sending_id = s.id and i.state <> 'cancelled'
    ) own
    where own.is_wanted
    order by own.is_owed desc, s.due_on desc, s.created_at desc, s.id
    limit ${itemIds?.length ?? MAX_REQUESTS}
  `);
}

export const isOwed = ({ state }: AccountItem): boolean =>
  state === 'asked' || state === 'returned';

/** Undefined unless the account may answer the item. */
export async function findOpenItem(
  db: Queries,
  accountId: number,
  itemId: string,
): Promise<{ request: AccountRequest; item: AccountItem } | undefined> {
  const [request] = await readAccountRequests(db, accountId, [itemId]);
  const item = request?.items.find(({ id, state }) => id === itemId && state !== 'accepted');
  return item && { request: request!, item };
}

/** Says, or with false unsays, that there is nothing to send. An item that has files stays as it is. */
export function answerNothing(
  database: Database,
  accountId: number,
  { itemId, isNothing }: { itemId: string; isNothing: boolean },
  requester?: Requester,
): Promise<void> {
  return database.transaction(async (tx) => {
    const item = await holdOpenItem(tx, accountId, itemId);
    if (!item || (isNothing && item.state === 'answered')) return;
    const { rowCount } = await tx.query(statement`
      update request_items set nothing_at = case when ${isNothing} then now() end
      where id = ${itemId} and (nothing_at is null) = ${isNothing}
    `);
    if (rowCount === 0) return;
    const facts = { accountId, ...requester };
    await recordEvents(tx, [
      isNothing
        ? itemEvent('item-answered', item, { ...facts, reason: 'nothing' })
        : itemEvent('item-unanswered', item, facts),
    ]);
  });
}
