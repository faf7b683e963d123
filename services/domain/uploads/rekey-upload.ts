import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import { statement } from '../../platform/postgres/database.ts';
import { whileRoom, type UploadLimits } from '../documents/upload-limits.ts';
import { blobPath, createFileBlobs } from '../store/disk/file-blobs.ts';
import { appendToPart, NOTHING_YET, readPart } from './part-file.ts';
import {
  newPartKey,
  partKeyOf,
  UploadGoneError,
  uploadRow,
  type Upload,
  type UploadPlace,
} from './upload-row.ts';

/**
 * Copies what an unfinished upload has received to a new file, under a new key. The row changes file
 * and key in one statement, so a crash at any point leaves the upload as it was or as it should be.
 */
export async function rekeyUpload(
  { database, table, dir, keys }: UploadPlace,
  upload: Upload,
  limits: UploadLimits,
  onChunk: (plain: Uint8Array) => void,
): Promise<Upload> {
  const { id, receivedBytes } = upload;
  const rows = sql.identifier([table]);
  const parts = createFileBlobs(dir);
  const [fileId, wrappedKey] = [randomUUID(), newPartKey(keys, id)];
  const isUnchanged = sql.fragment`
    id = ${id} and file_id = ${upload.fileId} and received_bytes = ${receivedBytes} and not is_whole
  `;
  async function* received(): AsyncGenerator<Uint8Array> {
    if (receivedBytes > 0) yield* readPart(parts, partKeyOf(keys, upload), upload);
  }

  // The sweep removes any file that no row names.
  const { rowCount } = await database.query(
    statement`update ${rows} set next_file_id = ${fileId} where ${isUnchanged}`,
  );
  if (rowCount === 0) throw new UploadGoneError();
  let { tail } = NOTHING_YET;
  // A failed write leaves it unfinished, with the old file open.
  await using kept = received();
  try {
    await appendToPart({
      path: blobPath(dir, fileId),
      key: partKeyOf(keys, { id, wrappedKey }),
      from: NOTHING_YET,
      pieces: whileRoom(kept, limits),
      // The copy stays without its last chunk.
      sizeBytes: Infinity,
      onChunk,
      onCheckpoint: (checkpoint) => void ({ tail } = checkpoint),
    });
  } catch (error) {
    await parts.remove(fileId);
    throw error;
  }
  const rekeyed = await database.maybeOne(sql.type(uploadRow)`
    update ${rows}
    set file_id = next_file_id, next_file_id = null, wrapped_key = ${sql.binary(wrappedKey)},
      tail = ${tail && sql.binary(tail)}
    where ${isUnchanged} and next_file_id = ${fileId}
    returning *
  `);
  await parts.remove(rekeyed ? upload.fileId : fileId);
  if (!rekeyed) throw new UploadGoneError();
  return rekeyed;
}
