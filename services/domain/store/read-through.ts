import { releaseBuffers } from '../../platform/release-buffers.ts';
import { CHUNK_BYTES, type DocumentStore, type StoredDocument } from './document-store.ts';

const READ_BYTES = 16 * CHUNK_BYTES;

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
