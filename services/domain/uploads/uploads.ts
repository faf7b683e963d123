import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { UploadRefusedError } from '../documents/upload-limits.ts';
import { MissingBlobError } from '../store/blob-store.ts';
import { blobPath, hasCode } from '../store/disk/file-blobs.ts';
import { DamagedDocumentError } from '../store/document-store.ts';
import { createDigest, type Digest } from '../store/encryption/digest.ts';
import { KEY_BYTES, type KeyWrapper } from '../store/encryption/key-wrapper.ts';
import { appendToPart } from './part-file.ts';

/** Counted from the last byte. */
export const UPLOAD_ABANDONED_AFTER_MS = 24 * 3_600_000;

export const uploadRow = z.object({
  id: z.string(),
  owner: z.string(),
  clientId: z.string().nullable(),
  metadata: z.record(z.string(), z.string().nullable()),
  sizeBytes: z.number(),
  receivedBytes: z.number(),
  tail: z.instanceof(Buffer).nullable(),
  wrappedKey: z.instanceof(Buffer),
  isWhole: z.boolean(),
  sha256: z.instanceof(Buffer).nullable(),
  crc32: z.number().nullable(),
  documentId: z.string().nullable(),
  touchedAt: z.date(),
});
export type Upload = z.output<typeof uploadRow>;
export type NewUpload = Pick<Upload, 'id' | 'owner' | 'clientId' | 'metadata' | 'sizeBytes'>;

/** Where one kind of sender's uploads are kept. */
export interface UploadPlace {
  database: Database;
  table: 'uploads' | 'client_uploads';
  dir: string;
  keys: KeyWrapper;
}

/** Resumable uploads. The caller sees to it that one has a single writer at a time. */
export interface Uploads extends UploadPlace {
  create(tx: Queries, upload: NewUpload): Promise<void>;
  find(owner: string, id: string): Promise<Upload | null>;
  /**
   * Goes on where the upload stands, and keeps what has come even if it throws. With `mayBeShorter`,
   * the size was only a bound, and the end of `pieces` is the end of the file.
   */
  append(
    upload: Upload,
    pieces: AsyncIterable<Uint8Array>,
    terms?: { mayBeShorter: boolean },
  ): Promise<Upload>;
  /** Forgets the bytes of one that has not been taken. */
  restart(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  /** The key of its file. Throws `DamagedDocumentError` if the appliance's key has changed since. */
  keyOf(upload: Upload): Buffer;
}

/** The upload was removed, or another process has gone on with it. */
export class UploadGoneError extends Error {
  override name = 'UploadGoneError';
}

async function* atMost(
  bytes: number,
  pieces: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  for await (const piece of pieces) {
    if ((bytes -= piece.length) < 0) throw new UploadRefusedError('too-large');
    yield piece;
  }
}

/** With `hashes`, it works out each file's digest on the way, which spares `takeUpload` a second pass. */
export function openUploads(place: UploadPlace, { hashes }: { hashes: boolean }): Uploads {
  const { database, dir, keys } = place;
  const table = sql.identifier([place.table]);
  // A hash's state cannot be stored. Each is under its upload's id and the bytes that were received.
  const digests = new LRUCache<string, Digest>({ max: 1_000 });
  // The size may change, so the key is bound to the id alone.
  const keyOf = ({ id, wrappedKey }: Upload): Buffer =>
    keys.unwrap({ id, sizeBytes: 0, wrappedKey });
  const newKey = (id: string): Buffer => keys.wrap(randomBytes(KEY_BYTES), { id, sizeBytes: 0 });

  async function remove(id: string): Promise<void> {
    await database.query(statement`delete from ${table} where id = ${id}`);
    await rm(blobPath(dir, id), { force: true });
  }

  async function append(
    begun: Upload,
    pieces: AsyncIterable<Uint8Array>,
    mayBeShorter: boolean,
  ): Promise<Upload> {
    let upload = begun;
    const { id, sizeBytes, receivedBytes } = begun;
    const digest =
      hashes && receivedBytes === 0 ? createDigest() : digests.get(`${id} ${receivedBytes}`);
    digests.delete(`${id} ${receivedBytes}`);
    /** Whether the digest has seen bytes that no checkpoint covers. */
    let isAhead = false;
    try {
      await appendToPart({
        path: blobPath(dir, id),
        key: keyOf(begun),
        from: begun,
        pieces: atMost(sizeBytes - receivedBytes, pieces),
        sizeBytes: mayBeShorter ? null : sizeBytes,
        onChunk(plain) {
          isAhead = true;
          digest?.add(plain);
        },
        async onCheckpoint({ receivedBytes, tail, isWhole }) {
          if (isWhole && receivedBytes === 0) throw new UploadRefusedError('empty');
          const facts = isWhole ? digest?.end() : undefined;
          const saved = await database.maybeOne(sql.type(uploadRow)`
            update ${table}
            set received_bytes = ${receivedBytes}, tail = ${tail && sql.binary(tail)}, is_whole = ${isWhole},
              size_bytes = ${isWhole ? receivedBytes : sizeBytes}, touched_at = now(),
              sha256 = ${facts ? sql.binary(facts.sha256) : null}, crc32 = ${facts?.crc32 ?? null}
            where id = ${id} and received_bytes = ${upload.receivedBytes} and not is_whole
            returning *
          `);
          if (!saved) throw new UploadGoneError();
          [upload, isAhead] = [saved, false];
        },
      });
      return upload;
    } catch (error) {
      if (hasCode(error, 'ENOSPC', 'EDQUOT')) throw new UploadRefusedError('no-room');
      if (!(error instanceof MissingBlobError || error instanceof DamagedDocumentError))
        throw error;
      await remove(id);
      throw new UploadGoneError();
    } finally {
      if (digest && !isAhead && !upload.isWhole)
        digests.set(`${id} ${upload.receivedBytes}`, digest);
    }
  }

  return {
    ...place,
    keyOf,
    remove,
    append: (upload, pieces, terms) => append(upload, pieces, terms?.mayBeShorter ?? false),
    async create(tx, { id, owner, clientId, metadata, sizeBytes }) {
      await tx.query(statement`
        insert into ${table} (id, owner, client_id, metadata, size_bytes, wrapped_key)
        values (${id}, ${owner}, ${clientId}, ${sql.jsonb(metadata)}, ${sizeBytes}, ${sql.binary(newKey(id))})
      `);
    },
    async restart(id) {
      // With a new key, since the nonces of the old one are used.
      await database.query(statement`
        update ${table}
        set is_whole = false, received_bytes = 0, tail = null, touched_at = now(), wrapped_key = ${sql.binary(newKey(id))}
        where id = ${id} and document_id is null
      `);
    },
    find: (owner, id) =>
      database.maybeOne(
        sql.type(uploadRow)`select * from ${table} where id = ${id} and owner = ${owner}`,
      ),
  };
}
