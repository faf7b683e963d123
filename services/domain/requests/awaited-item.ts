import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';

/** The bot says so when the item is tapped. */
export const AWAITS_FILES_MS = 15 * 60_000;

/** Makes the account's next files the answer to an item. Null ends that. */
export async function awaitFilesFor(
  db: Queries,
  accountId: number,
  itemId: string | null,
): Promise<void> {
  await db.query(
    itemId === null
      ? statement`delete from awaited_items where account_id = ${accountId}`
      : statement`
        insert into awaited_items values (${accountId}, ${itemId}, now() + ${milliseconds(AWAITS_FILES_MS)})
        on conflict (account_id) do update set item_id = excluded.item_id, until = excluded.until
      `,
  );
}

const awaited = z.object({ clientId: z.string(), itemId: z.string(), itemName: z.string() });
export type AwaitedItem = z.output<typeof awaited>;

export function findAwaitedItem(db: Queries, accountId: number): Promise<AwaitedItem | null> {
  return db.maybeOne(sql.type(awaited)`
    select i.client_id, i.id as item_id, i.name as item_name
    from awaited_items w
    join item_states i on i.id = w.item_id
    join bindings b on (b.account_id, b.client_id) = (w.account_id, i.client_id)
    where ${accountOwns(accountId, 'w')} and w.until > now() and i.state not in ('accepted', 'cancelled')
  `);
}
