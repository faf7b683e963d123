import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import type { Intake } from '../documents/add-document.ts';
import { admitUpload, UploadRefusedError } from '../documents/upload-limits.ts';
import { revokeLinks } from '../links/issuing/revoke-links.ts';
import { StoreFullError } from '../store/document-store.ts';
import { unlessBackingUp } from '../store/upkeep/deletion-lock.ts';
import { inTurn } from './admission.ts';
import type { MediaPolicy } from './policy.ts';
import type { SpoolFile } from './spool.ts';

export interface LargeFile {
  requestId: number;
  accountId: number;
  name: string;
  mediaType: string;
  file: SpoolFile;
}

const place = z.object({ documentId: z.string(), expiresAt: z.date(), stored: z.boolean() });
type Place = z.output<typeof place>;

/** `share-used` lasts until the first of the account's own files is deleted. */
export type Storing =
  ({ kind: 'placed' } & Place) | { kind: 'no-room' } | { kind: 'share-used'; until: Date };

const use = z.object({ allBytes: z.number(), ownBytes: z.number(), until: z.date().nullable() });

/** A request that is tried again finds the place it had. */
function reserve(
  database: Database,
  { requestId, accountId, file: { sizeBytes } }: LargeFile,
  { keptFor, total, accountPercent }: MediaPolicy['largeFiles'],
): Promise<Storing> {
  return inTurn(database, async (tx) => {
    const had = await tx.maybeOne(sql.type(place)`
      select document_id, expires_at, exists (select from documents where id = document_id) as stored
      from media_files where request_id = ${requestId}
    `);
    if (had) return { kind: 'placed', ...had };
    const isOwn = sql.fragment`account_id = ${accountId} and expires_at > now()`;
    const { allBytes, ownBytes, until } = await tx.one(sql.type(use)`
      select
        coalesce(sum(size_bytes), 0)::int8 as all_bytes,
        coalesce(sum(size_bytes) filter (where ${isOwn}), 0)::int8 as own_bytes,
        min(expires_at) filter (where ${isOwn}) as until
      from media_files
    `);
    if (until && ownBytes + sizeBytes > (total * accountPercent) / 100) {
      return { kind: 'share-used', until };
    }
    if (allBytes + sizeBytes > total) return { kind: 'no-room' };
    const made = await tx.one(sql.type(place)`
      insert into media_files (request_id, account_id, size_bytes, expires_at)
      values (${requestId}, ${accountId}, ${sizeBytes}, now() + ${milliseconds(keptFor)})
      returning document_id, expires_at, false as stored
    `);
    return { kind: 'placed', ...made };
  });
}

/** Makes a result the account's own document, for a while. */
export async function storeLargeFile(
  { database, store, limits }: Intake,
  large: LargeFile,
  policy: MediaPolicy['largeFiles'],
): Promise<Storing> {
  const reserved = await reserve(database, large, policy);
  if (reserved.kind !== 'placed' || reserved.stored) return reserved;
  const { documentId } = reserved;
  const { accountId, name, mediaType, file } = large;
  try {
    const chunks = await admitUpload(
      { chunks: file.read(), declaredBytes: file.sizeBytes },
      limits,
    );
    const { sizeBytes, sha256, wrappedKey } = await store.write(documentId, chunks);
    await database.query(sql.unsafe`
      select store_media_document(
        ${documentId}, ${accountId}, ${name}, ${mediaType}, ${sizeBytes},
        ${sql.binary(sha256)}, ${sql.binary(wrappedKey)}
      )
    `);
    return reserved;
  } catch (error) {
    if (!(error instanceof UploadRefusedError || error instanceof StoreFullError)) throw error;
    await database.query(statement`
      update media_files set size_bytes = 0, expires_at = now() where document_id = ${documentId}
    `);
    return { kind: 'no-room' };
  }
}

/** Drops the file's key and ends its links, which from then on say that it is no longer kept. */
export async function expireLargeFile(tx: Queries, documentId: string): Promise<void> {
  await tx.query(sql.unsafe`select expire_media_document(${documentId})`);
  await revokeLinks(tx, { documentIds: [documentId] }, { reason: 'retention' });
}

/** A download that is under way gets up to an hour more. During a backup only the key goes. */
export async function removeExpiredFiles({ database, store }: Intake): Promise<void> {
  const expired = await database.anyFirst(sql.type(z.object({ documentId: z.string() }))`
    select document_id from media_files
    where expires_at <= now() and (
      expires_at <= now() - interval '1h'
      or not exists (select from links where document_id = media_files.document_id and leased)
    )
  `);
  for (const id of expired) {
    await database.transaction((tx) => expireLargeFile(tx, id));
    if (!(await unlessBackingUp(database, () => store.remove(id)))) continue;
    await database.query(statement`delete from media_files where document_id = ${id}`);
  }
  await database.query(sql.unsafe`select forget_media_titles()`);
}
