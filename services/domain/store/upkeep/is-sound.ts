import { createHash } from 'node:crypto';
import { releaseBuffers } from '../../../platform/release-buffers.ts';
import {
  CHUNK_BYTES,
  DamagedDocumentError,
  type DocumentStore,
  type StoredDocument,
} from '../document-store.ts';

const READ_BYTES = 16 * CHUNK_BYTES;

/** Whether the whole file decrypts to the document's SHA-256. A store that fails to answer throws. */
export async function isSound(
  store: DocumentStore,
  document: StoredDocument & { sha256: Buffer },
  stopping?: AbortSignal,
): Promise<boolean> {
  const hash = createHash('sha256');
  let reader;
  try {
    reader = await store.open(document);
    for (let at = 0; at < document.sizeBytes; at += READ_BYTES) {
      stopping?.throwIfAborted();
      const chunks = await reader.read(at, Math.min(document.sizeBytes, at + READ_BYTES));
      for (const chunk of chunks) hash.update(chunk);
      releaseBuffers(chunks);
    }
  } catch (error) {
    if (error instanceof DamagedDocumentError) return false;
    throw error;
  } finally {
    await reader?.close();
  }
  return hash.digest().equals(document.sha256);
}
