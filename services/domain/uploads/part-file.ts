// An unfinished upload on the disk: a document's file that lacks its last chunk. The bytes after its
// whole chunks, the tail, are kept in the upload's row, so that the file only ever grows.
import { hkdfSync, randomBytes } from 'node:crypto';
import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { releaseAsConsumed } from '../../platform/release-buffers.ts';
import { MissingBlobError, type BlobStore } from '../store/blob-store.ts';
import { syncFolder } from '../store/disk/file-blobs.ts';
import { writeSynced } from '../store/disk/write-synced-file.ts';
import { CHUNK_BYTES, DamagedDocumentError } from '../store/document-store.ts';
import { chunkOffset, openChunk, sealChunk } from '../store/encryption/chunk-format.ts';
import { openEncryptedReader } from '../store/encryption/encrypted-reader.ts';
import { KEY_BYTES } from '../store/encryption/key-wrapper.ts';
import { createSealer } from '../store/encryption/seal-document.ts';
import { readerBytes } from '../store/read-through.ts';

/** What is on stable storage. */
export interface Checkpoint {
  receivedBytes: number;
  /** Encrypted. Null before the first byte, and once the file is whole. */
  tail: Buffer | null;
  isWhole: boolean;
}

export const NOTHING_YET: Checkpoint = { receivedBytes: 0, tail: null, isWhole: false };

/** A crash, or a cut that the server does not notice, costs the sender no more than this. */
const CHECKPOINT_EVERY_MS = 5_000;
const SALT_BYTES = 16;
const ONLY_CHUNK = { index: 0, last: true };

/** Each tail has a key of its own, since its chunk's nonce is yet to be used with the file's key. */
const tailKey = (key: Buffer, salt: Buffer): Buffer =>
  Buffer.from(hkdfSync('sha256', key, salt, 'talon upload tail', KEY_BYTES));

function sealTail(key: Buffer, plain: Buffer): Buffer {
  const salt = randomBytes(SALT_BYTES);
  return Buffer.concat([salt, ...sealChunk(tailKey(key, salt), ONLY_CHUNK, plain)]);
}

function openTail(key: Buffer, tail: Buffer | null): Buffer {
  if (!tail) return Buffer.alloc(0);
  const plain = openChunk(
    tailKey(key, tail.subarray(0, SALT_BYTES)),
    ONLY_CHUNK,
    tail.subarray(SALT_BYTES),
  );
  if (!plain)
    throw new DamagedDocumentError('The end of an unfinished upload is not what was written.');
  return plain;
}

/** The bytes up to a checkpoint, of a whole file or an unfinished one. Each piece is freed at the next. */
export async function* readPart(
  parts: BlobStore,
  key: Buffer,
  { fileId, receivedBytes, tail, isWhole }: Checkpoint & { fileId: string },
): AsyncGenerator<Uint8Array> {
  const rest = openTail(key, tail);
  const sealedBytes = receivedBytes - rest.length;
  // A byte more, or the reader would take an unfinished file's latest chunk for its last.
  const file = { id: fileId, sizeBytes: sealedBytes + (isWhole ? 0 : 1) };
  const reader = await openEncryptedReader(parts, key, file);
  yield* releaseAsConsumed(readerBytes(reader, sealedBytes));
  if (tail) yield rest;
}

export interface PartWrite {
  path: string;
  key: Buffer;
  from: Checkpoint;
  pieces: AsyncIterable<Uint8Array>;
  /** Null if the file ends where the pieces end. */
  sizeBytes: number | null;
  onChunk: (plain: Uint8Array) => void;
  /** Called after each sync. If it throws, nothing more is written. */
  onCheckpoint: (checkpoint: Checkpoint) => Promise<void> | void;
}

/** No chunk past `from` may ever have been sealed with `key`. If `pieces` throws, what has come is kept first. */
export async function appendToPart(write: PartWrite): Promise<void> {
  const { path, key, from, sizeBytes } = write;
  const tail = openTail(key, from.tail);
  const index = (from.receivedBytes - tail.length) / CHUNK_BYTES;
  const sealer = createSealer(key, write.onChunk, index);
  // It is at most one chunk, so it gives no batch.
  Array.from(sealer.add(tail));

  const pieces = write.pieces[Symbol.asyncIterator]();
  let { receivedBytes } = from;
  let hasEnded = false;
  let isWhole = false;
  const errors: unknown[] = [];
  async function* untilCheckpoint(): AsyncGenerator<Buffer[]> {
    const until = performance.now() + CHECKPOINT_EVERY_MS;
    // A sender who is told that every byte has come takes the file for sent, so it must be whole by then.
    while (performance.now() < until || receivedBytes === sizeBytes) {
      let next: IteratorResult<Uint8Array>;
      try {
        next = await pieces.next();
      } catch (error) {
        errors.push(error);
        hasEnded = true;
        isWhole = receivedBytes === sizeBytes;
        break;
      }
      if (next.done) {
        hasEnded = true;
        isWhole = sizeBytes === null || receivedBytes === sizeBytes;
        break;
      }
      receivedBytes += next.value.length;
      for (const batch of sealer.add(next.value)) yield batch;
    }
    yield isWhole ? sealer.end() : sealer.drain();
  }

  if (await mkdir(dirname(path), { recursive: true, mode: 0o700 }))
    await syncFolder(dirname(dirname(path)));
  await using file = await open(path, 'a', 0o600);
  const keptBytes = index === 0 ? 0 : chunkOffset(index);
  if ((await file.stat()).size !== keptBytes) throw new MissingBlobError();
  if (index === 0) await syncFolder(dirname(path));
  while (!hasEnded) {
    await writeSynced(file, untilCheckpoint());
    const rest = sealer.progress().tail;
    await write.onCheckpoint({
      receivedBytes,
      isWhole,
      tail: rest.length > 0 ? sealTail(key, rest) : null,
    });
  }
  if (errors.length > 0) throw errors[0];
}
