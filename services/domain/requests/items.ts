import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import type { EventType, NewEvent } from '../journal/events.ts';

export const ITEM_STATES = ['asked', 'returned', 'answered', 'accepted', 'cancelled'] as const;
export type ItemState = (typeof ITEM_STATES)[number];

/** A condition on `item_states i`: the client owes an answer. */
export const IS_OWED = sql.fragment`i.state in ('asked', 'returned')`;

export const itemKey = z.object({
  id: z.string(),
  requestId: z.string(),
  clientId: z.string(),
  state: z.enum(ITEM_STATES),
});
export type ItemKey = z.output<typeof itemKey>;

export const ITEM_KEY_COLUMNS = sql.fragment`i.id, i.sending_id as request_id, i.client_id, i.state`;

/** The item's id stands for the document's. `request` tells the journal's readers so. */
export function itemEvent(
  type: EventType,
  { id, requestId, clientId }: Omit<ItemKey, 'state'>,
  facts: Omit<NewEvent, 'type' | 'details'>,
): NewEvent {
  return { type, clientId, documentId: id, details: { request: requestId }, ...facts };
}

/** Answers and verdicts on one item take turns. Its state is read afterwards, by another statement. */
export async function lockItem(tx: Queries, itemId: string): Promise<void> {
  await tx.query(sql.unsafe`select from request_items where id = ${itemId} for no key update`);
}

/** Null unless the account may answer the item: it is its client's, and neither accepted nor cancelled. */
export async function holdOpenItem(
  tx: Queries,
  accountId: number,
  itemId: string,
): Promise<ItemKey | null> {
  await lockItem(tx, itemId);
  return tx.maybeOne(sql.type(itemKey)`
    select ${ITEM_KEY_COLUMNS} from item_states i join bindings b using (client_id)
    where i.id = ${itemId} and ${accountOwns(accountId, 'b')} and i.state not in ('accepted', 'cancelled')
  `);
}
