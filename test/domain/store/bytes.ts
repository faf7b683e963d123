import { createCipheriv } from 'node:crypto';
import type {
  DocumentStore,
  StoredDocument,
} from '../../../services/domain/store/document-store.ts';

export const DOCUMENT_KEY = Buffer.alloc(32, 7);

/** The same bytes on every run, with no two chunks alike. */
export function sampleBytes(size: number, seed = 0) {
  return createCipheriv('aes-128-ctr', Buffer.alloc(16, seed), Buffer.alloc(16)).update(
    Buffer.alloc(size),
  );
}

/** Yields every piece in one reused buffer, as a source is free to. */
export async function* inPieces(bytes: Buffer, pieceBytes = 50_000) {
  const piece = Buffer.alloc(pieceBytes);
  for (let at = 0; at < bytes.length; at += pieceBytes) {
    yield piece.subarray(0, bytes.copy(piece, 0, at));
  }
}

export async function readRange(
  store: DocumentStore,
  document: StoredDocument,
  start = 0,
  end = document.sizeBytes,
) {
  const reader = await store.open(document);
  try {
    return Buffer.concat(await reader.read(start, end));
  } finally {
    await reader.close();
  }
}

/** A body that stops after its first 2 MB, which a store has begun to write, until it is resumed. */
export function pausedBody(bytes: Buffer) {
  const paused = Promise.withResolvers<void>();
  const resumed = Promise.withResolvers<void>();
  async function* body() {
    yield bytes.subarray(0, 2_000_000);
    paused.resolve();
    await resumed.promise;
    yield bytes.subarray(2_000_000);
  }
  return { body: body(), paused: paused.promise, resume: resumed.resolve };
}
