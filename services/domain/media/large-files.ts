import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import type { Intake } from '../documents/add-document.ts';
import { admitUpload, UploadRefusedError } from '../documents/upload-limits.ts';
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

/** A request that is tried again finds the place it had. */
function reserve(
  database: Database,
  { requestId, file: { sizeBytes } }: LargeFile,
  { keptFor, total }: MediaPolicy['largeFiles'],
): Promise<Place | null> {
  return inTurn(database, async (tx) => {
    await tx.query(statement`
      insert into media_files (request_id, size_bytes, expires_at)
      select ${requestId}, ${sizeBytes}, now() + ${milliseconds(keptFor)}
      where (select coalesce(sum(size_bytes), 0) from media_files) + ${sizeBytes} <= ${total}
      on conflict do nothing
    `);
    return tx.maybeOne(sql.type(place)`
      select document_id, expires_at, exists (select from documents where id = document_id) as stored
      from media_files where request_id = ${requestId}
    `);
  });
}

/** Makes a result the account's own document, for a while. Null if there is no room for it. */
export async function storeLargeFile(
  { database, store, limits }: Intake,
  large: LargeFile,
  policy: MediaPolicy['largeFiles'],
): Promise<Place | null> {
  const reserved = await reserve(database, large, policy);
  if (!reserved || reserved.stored) return reserved;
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
    return null;
  }
}

/** A download that is under way gets up to an hour more. During a backup only the rows go. */
export async function removeExpiredFiles({ database, store }: Intake): Promise<void> {
  const expired = await database.anyFirst(sql.type(z.object({ documentId: z.string() }))`
    select document_id from media_files
    where expires_at <= now() and (
      expires_at <= now() - interval '1h'
      or not exists (select from links where document_id = media_files.document_id and leased)
    )
  `);
  for (const id of expired) {
    await database.query(sql.unsafe`select remove_media_document(${id})`);
    if (!(await unlessBackingUp(database, () => store.remove(id)))) continue;
    await database.query(statement`delete from media_files where document_id = ${id}`);
  }
}
