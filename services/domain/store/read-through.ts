import { releaseBuffers } from '../../platform/release-buffers.ts';
import {
  CHUNK_BYTES,
  DamagedDocumentError,
  type DocumentReader,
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

/** The first `sizeBytes` of what a reader holds, for the caller to keep. Closes it after the last. */
export async function* readerBytes(
  reader: DocumentReader,
  sizeBytes: number,
): AsyncGenerator<Uint8Array> {
  try {
    for (let at = 0; at < sizeBytes; at += STREAM_BYTES) {
      yield* await reader.read(at, Math.min(sizeBytes, at + STREAM_BYTES));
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
  yield* readerBytes(await store.open(document), document.sizeBytes);
}

/**
 * As `documentBytes`, but undefined if the file is missing or its beginning is damaged, so that an
 * archive can go on without it. The file is open already: hold the result with `await using`.
 */
export async function bytesIfOpens(
  store: Pick<DocumentStore, 'open'>,
  document: StoredDocument,
): Promise<(AsyncIterable<Uint8Array> & AsyncDisposable) | undefined> {
  const bytes = documentBytes(store, document);
  try {
    // A bucket shows that a file is missing only at the first read.
    const first = await bytes.next();
    return {
      async *[Symbol.asyncIterator]() {
        if (!first.done) yield first.value;
        yield* bytes;
      },
      [Symbol.asyncDispose]: async () => void (await bytes.return(undefined)),
    };
  } catch (error) {
    if (error instanceof DamagedDocumentError) return undefined;
    throw error;
  }
}
