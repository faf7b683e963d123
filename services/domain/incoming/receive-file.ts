import { sql } from 'slonik';
import { z } from 'zod';
import type { Requester } from '../../platform/http/requester.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import type { Written } from '../documents/store-upload.ts';
import { recordEvents } from '../journal/events.ts';
import { holdOpenItem, itemEvent } from '../requests/items.ts';
import { lockIncoming } from './quota.ts';

export interface ReceivedFile {
  accountId: number;
  clientId: string;
  /** As `incomingName` gives it. */
  name: string;
  note: string | null;
  /** The item that it answers. If that takes no answers any more, the file comes without one. */
  itemId: string | null;
  requester?: Requester | undefined;
}

/** `repeated`: the office has this very file from this account, and has not dealt with it yet. */
export type Reception =
  | { outcome: 'stored' | 'repeated'; documentId: string }
  | { outcome: 'unbound'; documentId?: never };

const idRow = z.object({ id: z.string() });

/**
 * Gives a stored file its rows. Unless the outcome is `stored`, the caller removes the file after
 * the commit. Staff hear of it from `announceIncoming`.
 */
export async function receiveFile(
  tx: Queries,
  { accountId, clientId, name, note, itemId: askedItemId, requester }: ReceivedFile,
  { id, sizeBytes, sha256, crc32, wrappedKey }: Written,
): Promise<Reception> {
  await lockIncoming(tx, clientId);
  const isBound = await tx.exists(sql.unsafe`
    select from bindings b where client_id = ${clientId} and ${accountOwns(accountId, 'b')}
  `);
  if (!isBound) return { outcome: 'unbound' };
  const item = askedItemId === null ? null : await holdOpenItem(tx, accountId, askedItemId);
  const itemId = item?.clientId === clientId ? item.id : null;

  const copyId = await tx.maybeOneFirst(sql.type(idRow)`
    select d.id from incoming_files f join documents d on d.id = f.document_id
    where ${accountOwns(accountId, 'f')} and d.client_id::text || d.name = ${clientId + name}
      and d.sha256 = ${sql.binary(sha256)} and d.deleted_at is null and f.done_at is null
      and (${note}::text is null or f.note = ${note})
      and (${itemId}::uuid is null or (
        f.item_id = ${itemId} and f.filed_at >= (select asked_at from request_items where id = f.item_id)
      ))
    limit 1
  `);
  if (copyId) return { outcome: 'repeated', documentId: copyId };

  await tx.query(statement`
    with added as (
      insert into documents (
        id, kind, client_id, chosen_ids, name, media_type, size_bytes, sha256, crc32, wrapped_key
      )
      values (
        ${id}, 'incoming', ${clientId}, '{}', ${name}, 'application/octet-stream', ${sizeBytes},
        ${sql.binary(sha256)}, ${crc32}, ${sql.binary(wrappedKey)}
      )
    )
    insert into incoming_files (document_id, client_id, account_id, note, item_id, filed_at)
    values (${id}, ${clientId}, ${accountId}, ${note}, ${itemId}, clock_timestamp())
  `);
  const received = { clientId, accountId, documentId: id, bytes: sizeBytes, ...requester };
  await recordEvents(tx, [
    { type: 'file-received', ...received },
    ...(itemId && item?.state !== 'answered'
      ? [itemEvent('item-answered', item!, { accountId, ...requester })]
      : []),
  ]);
  return { outcome: 'stored', documentId: id };
}
