import { rm } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { UploadRefusedError, whileRoom, type UploadLimits } from '../documents/upload-limits.ts';
import { MissingBlobError } from '../store/blob-store.ts';
import { blobPath, hasCode } from '../store/disk/file-blobs.ts';
import { DamagedDocumentError } from '../store/document-store.ts';
import { createDigest, type Digest } from '../store/encryption/digest.ts';
import { appendToPart } from './part-file.ts';
import { rekeyUpload } from './rekey-upload.ts';
import {
  newPartKey,
  partKeyOf,
  UploadGoneError,
  uploadRow,
  type NewUpload,
  type Upload,
  type UploadPlace,
} from './upload-row.ts';

/** Counted from the last byte. */
export const UPLOAD_ABANDONED_AFTER_MS = 24 * 3_600_000;

export interface AppendTerms {
  /** For the disk's reserve. */
  limits: UploadLimits;
  /** The upload's size was only a bound, and the end of the pieces is the end of the file. */
  mayBeShorter?: boolean;
}

/** Resumable uploads. Of two writers of one upload at once, one gets `UploadGoneError`. */
export interface Uploads extends UploadPlace {
  create(tx: Queries, upload: NewUpload): Promise<void>;
  find(owner: string, id: string): Promise<Upload | null>;
  /** Goes on where the upload stands, and keeps what has come even if it throws. */
  append(upload: Upload, pieces: AsyncIterable<Uint8Array>, terms: AppendTerms): Promise<Upload>;
  /** Forgets the bytes of one that has not been taken. */
  restart(id: string): Promise<void>;
  /** Only if its row meets the condition. Says whether there was one. */
  remove(id: string, condition?: FragmentSqlToken): Promise<boolean>;
}

/**
 * The right to go on with a file under its key. A chunk's nonce is its place, and a sender may resume
 * with other bytes, so no place may be sealed twice. Neither the row nor the file can show that none
 * past the checkpoint was: a power cut shortens the file, and a restore turns the row back. So only
 * the process that made the key holds this right, in memory. Without it, the upload gets a new key.
 */
interface Writer {
  /** Of the chunks that are sealed. */
  digest: Digest | undefined;
}

const writerName = (at: Pick<Upload, 'fileId' | 'receivedBytes'>): string =>
  `${at.fileId} ${at.receivedBytes}`;

async function* atMost(
  bytes: number,
  pieces: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  for await (const piece of pieces) {
    if ((bytes -= piece.length) < 0) throw new UploadRefusedError('too-large');
    yield piece;
  }
}

/** With `hashes`, it works out each file's digest on the way, which spares `bodyOfUpload` a second pass. */
export function openUploads(place: UploadPlace, { hashes }: { hashes: boolean }): Uploads {
  const { database, dir, keys } = place;
  const table = sql.identifier([place.table]);
  const idleWriters = new LRUCache<string, Writer>({ max: 1_000 });
  const newWriter = (): Writer => ({ digest: hashes ? createDigest() : undefined });

  async function remove(id: string, condition = sql.fragment`true`): Promise<boolean> {
    const fileId = await database.maybeOneFirst(sql.type(z.object({ fileId: z.string() }))`
      delete from ${table} where id = ${id} and ${condition} returning file_id
    `);
    if (fileId) await rm(blobPath(dir, fileId), { force: true });
    return fileId !== null;
  }

  async function append(
    upload: Upload,
    pieces: AsyncIterable<Uint8Array>,
    { limits, mayBeShorter }: AppendTerms,
  ): Promise<Upload> {
    const { id, sizeBytes } = upload;
    const idle = idleWriters.get(writerName(upload));
    idleWriters.delete(writerName(upload));
    const writer = idle ?? newWriter();
    /** Whether this writer made the file's key, and the row covers every chunk sealed with it. */
    let mayGoOn = idle !== undefined;
    const onChunk = (plain: Uint8Array): void => {
      mayGoOn = false;
      writer.digest?.add(plain);
    };
    try {
      if (!mayGoOn) [upload, mayGoOn] = [await rekeyUpload(place, upload, limits, onChunk), true];
      await appendToPart({
        path: blobPath(dir, upload.fileId),
        key: partKeyOf(keys, upload),
        from: upload,
        pieces: atMost(sizeBytes - upload.receivedBytes, whileRoom(pieces, limits)),
        sizeBytes: mayBeShorter ? null : sizeBytes,
        onChunk,
        async onCheckpoint({ receivedBytes, tail, isWhole }) {
          if (isWhole && receivedBytes === 0) throw new UploadRefusedError('empty');
          const facts = isWhole ? writer.digest?.end() : undefined;
          const saved = await database.maybeOne(sql.type(uploadRow)`
            update ${table}
            set received_bytes = ${receivedBytes}, tail = ${tail && sql.binary(tail)}, is_whole = ${isWhole},
              size_bytes = ${isWhole ? receivedBytes : sizeBytes}, touched_at = now(),
              sha256 = ${facts ? sql.binary(facts.sha256) : null}, crc32 = ${facts?.crc32 ?? null}
            where id = ${id} and file_id = ${upload.fileId} and received_bytes = ${upload.receivedBytes}
              and not is_whole
            returning *
          `);
          if (!saved) throw new UploadGoneError();
          [upload, mayGoOn] = [saved, !isWhole];
        },
      });
      return upload;
    } catch (error) {
      if (hasCode(error, 'ENOSPC', 'EDQUOT')) throw new UploadRefusedError('no-room');
      if (!(error instanceof MissingBlobError || error instanceof DamagedDocumentError))
        throw error;
      // The file may be missing because another writer has moved the upload to a new one.
      await remove(id, sql.fragment`file_id = ${upload.fileId}`);
      throw new UploadGoneError();
    } finally {
      if (mayGoOn) idleWriters.set(writerName(upload), writer);
    }
  }

  return {
    ...place,
    remove,
    append,
    async create(tx, { id, owner, clientId, metadata, sizeBytes }) {
      await tx.query(statement`
        insert into ${table} (id, file_id, owner, client_id, metadata, size_bytes, wrapped_key)
        values (
          ${id}, ${id}, ${owner}, ${clientId}, ${sql.jsonb(metadata)}, ${sizeBytes},
          ${sql.binary(newPartKey(keys, id))}
        )
      `);
      idleWriters.set(writerName({ fileId: id, receivedBytes: 0 }), newWriter());
    },
    async restart(id) {
      await database.query(statement`
        update ${table} set is_whole = false, received_bytes = 0, tail = null, touched_at = now()
        where id = ${id} and document_id is null
      `);
    },
    find: (owner, id) =>
      database.maybeOne(
        sql.type(uploadRow)`select * from ${table} where id = ${id} and owner = ${owner}`,
      ),
  };
}
