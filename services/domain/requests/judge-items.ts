// Staff's verdicts on a client's answers.
import { sql } from 'slonik';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { setDone } from '../incoming/settle-incoming.ts';
import { recordEvents } from '../journal/events.ts';
import { oweItemNotices } from './ask-clients.ts';
import {
  IS_OWED,
  ITEM_KEY_COLUMNS,
  itemEvent,
  itemKey,
  lockItem,
  type ItemKey,
  type ItemState,
} from './items.ts';

/** `unchanged`: the item's state does not allow it, as after a second press. */
export type Verdict =
  { outcome: 'changed' | 'unchanged'; requestId: string } | { outcome: 'unknown' };

function judge(
  database: Database,
  asked: Permit<'request'>,
  itemId: string,
  from: readonly ItemState[],
  change: (tx: Queries, permit: Permit<'request'>, item: ItemKey) => Promise<unknown>,
): Promise<Verdict> {
  return commitAs(database, asked, async (tx, permit) => {
    await lockItem(tx, itemId);
    const item = await tx.maybeOne(sql.type(itemKey)`
      select ${ITEM_KEY_COLUMNS} from item_states i where i.id = ${itemId} and ${reaches(permit, 'i.client_id')}
    `);
    if (!item) return { outcome: 'unknown' };
    const isAllowed = from.includes(item.state);
    if (isAllowed) await change(tx, permit, item);
    return { outcome: isAllowed ? 'changed' : 'unchanged', requestId: item.requestId };
  });
}

/** Also for an item that came another way, as on paper. Files that staff have opened are then done. */
export function acceptItem(
  database: Database,
  asked: Permit<'request'>,
  itemId: string,
): Promise<Verdict> {
  return judge(
    database,
    asked,
    itemId,
    ['asked', 'returned', 'answered'],
    async (tx, permit, item) => {
      await tx.query(statement`update request_items set accepted_at = now() where id = ${itemId}`);
      await recordEvents(tx, [itemEvent('item-accepted', item, permit.acting)]);
      await setDone(tx, permit, sql.fragment`item_id = ${itemId} and opened_at is not null`, true);
    },
  );
}

/** Asks for the item afresh. All of the client's accounts read the reason. */
export function returnItem(
  database: Database,
  asked: Permit<'request'>,
  itemId: string,
  reason: string,
): Promise<Verdict> {
  return judge(database, asked, itemId, ['answered', 'accepted'], async (tx, permit, item) => {
    await tx.query(statement`
      with returned as (
        update request_items
        set asked_at = clock_timestamp(), reason = ${reason}, nothing_at = null, accepted_at = null
        where id = ${itemId}
        returning id, ${item.clientId}::uuid as client_id
      )
      ${oweItemNotices(permit, sql.fragment`returned`)}
    `);
    await recordEvents(tx, [itemEvent('item-returned', item, permit.acting)]);
  });
}

/** Withdraws the unanswered items of one request, or of a whole round. Gives how many there were. */
export function cancelRequests(
  database: Database,
  asked: Permit<'request'>,
  which: { requestId: string } | { roundId: string },
): Promise<number> {
  const isMeant =
    'requestId' in which
      ? sql.fragment`s.id = ${which.requestId}`
      : sql.fragment`s.round_id = ${which.roundId}`;
  return commitAs(database, asked, async (tx, permit) => {
    const items = await tx.any(sql.type(itemKey)`
      update request_items own set cancelled_at = now()
      from item_states i join sendings s on s.id = i.sending_id
      where own.id = i.id and own.cancelled_at is null and ${isMeant} and ${IS_OWED}
        and ${reaches(permit, 's.client_id')}
      returning ${ITEM_KEY_COLUMNS}
    `);
    await recordEvents(
      tx,
      items.map((item) => itemEvent('item-cancelled', item, permit.acting)),
    );
    return items.length;
  });
}
