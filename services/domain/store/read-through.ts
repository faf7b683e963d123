import { releaseBuffers } from '../../platform/release-buffers.ts';
import {
  CHUNK_BYTES,
  DamagedDocumentError,
  type DocumentStore,
  type StoredDocument,
} from './document-store.ts';

const READ_BYTES = 16 * CHUNK_BYTES;
/** A slow reader holds this much. */
const STREAM_BYTES = 4 * CHUNK_BYTES;

/** Lends `use` every chunk of a document in turn. A chunk is freed soon after `use` returns. */
export async function readThrough(
  store: DocumentStore,
  document: StoredDocument,
  use: (chunk: Buffer) => unknown,
  stopping?: AbortSignal,
): Promise<void> {
  const reader = await store.open(document);
  try {
    for (let at = 0; at < document.sizeBytes; at += READ_BYTES) {
      stopping?.throwIfAborted();
      const chunks = await reader.read(at, Math.min(document.sizeBytes, at + READ_BYTES));
      for (const chunk of chunks) use(chunk);
      releaseBuffers(chunks);
    }
  } finally {
    await reader.close();
  }
}

/** A document's bytes, for the caller to keep. Its file is opened for the first, and closed after the last. */
export async function* documentBytes(
  store: Pick<DocumentStore, 'open'>,
  document: StoredDocument,
): AsyncGenerator<Uint8Array> {
  const reader = await store.open(document);
  try {
    for (let at = 0; at < document.sizeBytes; at += STREAM_BYTES) {
      yield* await reader.read(at, Math.min(document.sizeBytes, at + STREAM_BYTES));
    }
  } finally {
    await reader.close();
  }
}

/** As `documentBytes`, but undefined if the file is missing or does not open, so that an archive can go on without it. */
export async function bytesIfOpens(
  store: Pick<DocumentStore, 'open'>,
  document: StoredDocument,
): Promise<AsyncGenerator<Uint8Array> | undefined> {
  try {
    await (await store.open(document)).close();
  } catch (error) {
    if (error instanceof DamagedDocumentError) return undefined;
    throw error;
  }
  return documentBytes(store, document);
}
