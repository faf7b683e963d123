import { createHash } from 'node:crypto';
import {
  DamagedDocumentError,
  type DocumentStore,
  type StoredDocument,
} from '../document-store.ts';
import { readThrough } from '../read-through.ts';

/** Whether the whole file decrypts to the document's SHA-256. A store that fails to answer throws. */
export async function isSound(
  store: DocumentStore,
  document: StoredDocument & { sha256: Buffer },
  stopping?: AbortSignal,
): Promise<boolean> {
  const hash = createHash('sha256');
  try {
    await readThrough(store, document, (chunk) => hash.update(chunk), stopping);
  } catch (error) {
    if (error instanceof DamagedDocumentError) return false;
    throw error;
  }
  return hash.digest().equals(document.sha256);
}
