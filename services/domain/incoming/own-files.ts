// What an account sees of the files that it has sent, and does with them. It never sees another's.
import { sql } from 'slonik';
import { z } from 'zod';
import type { Requester } from '../../platform/http/requester.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import { recordEvents } from '../journal/events.ts';
import { holdOpenItem, itemEvent } from '../requests/items.ts';

const ownFile = z.object({
  id: z.string(),
  name: z.string(),
  sizeBytes: z.number(),
  receivedAt: z.date(),
  clientId: z.string(),
  clientName: z.string(),
  itemId: z.string().nullable(),
  itemName: z.string().nullable(),
  /** Staff have downloaded it or marked it done, so it can no longer be taken back. */
  isOpened: z.boolean(),
});
export type OwnFile = z.output<typeof ownFile>;

/** Newest first, of the clients to which the account is still bound. */
export function listOwnFiles(
  db: Queries,
  accountId: number,
  { ids, limit }: { ids?: readonly string[]; limit: number },
): Promise<readonly OwnFile[]> {
  return db.any(sql.type(ownFile)`
    select d.id, d.name, d.size_bytes, f.received_at, f.client_id, c.name as client_name, f.item_id,
      (select name from request_items where id = f.item_id) as item_name,
      coalesce(f.opened_at, f.done_at) is not null as is_opened
    from incoming_files f
    join bindings b using (account_id, client_id)
    join documents d on d.id = f.document_id
    join clients c on c.id = f.client_id
    where ${accountOwns(accountId, 'f')} and d.deleted_at is null
      and ${ids ? sql.fragment`d.id = any(${sql.array(ids, 'uuid')})` : sql.fragment`true`}
    order by f.number desc
    limit ${limit}
  `);
}

const takenRow = z.object({ documentId: z.string(), clientId: z.string() });

/** Deletes those of the files that staff have not opened, and gives their ids. */
export function takeBackFiles(
  database: Database,
  accountId: number,
  ids: readonly string[],
  requester?: Requester,
): Promise<string[]> {
  return database.transaction(async (tx) => {
    const taken = await tx.any(sql.type(takenRow)`
      select document_id, client_id
      from (
        select document_id, client_id from incoming_files f
        where document_id = any(${sql.array(ids, 'uuid')}) and ${accountOwns(accountId, 'f')}
        order by document_id offset 0
      ) own
      where take_back_file(${accountId}, document_id)
    `);
    await recordEvents(
      tx,
      taken.map((facts) => ({ type: 'file-taken-back', accountId, ...facts, ...requester })),
    );
    return taken.map(({ documentId }) => documentId);
  });
}

/** Makes files that answer no item the answer to one. False if none of them could be. */
export function fileUnderItem(
  database: Database,
  accountId: number,
  ids: readonly string[],
  itemId: string,
): Promise<boolean> {
  return database.transaction(async (tx) => {
    const item = await holdOpenItem(tx, accountId, itemId);
    if (!item) return false;
    const { rowCount } = await tx.query(statement`
      update incoming_files f set item_id = ${item.id}, filed_at = clock_timestamp()
      where document_id = any(${sql.array(ids, 'uuid')}) and ${accountOwns(accountId, 'f')}
        and client_id = ${item.clientId} and item_id is null and removed_by is null
    `);
    if (rowCount > 0 && item.state !== 'answered') {
      await recordEvents(tx, [itemEvent('item-answered', item, { accountId })]);
    }
    return rowCount > 0;
  });
}
