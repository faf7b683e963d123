import { createHash } from 'node:crypto';
import {
  DamagedDocumentError,
  type DocumentStore,
  type StoredDocument,
} from '../document-store.ts';
import { readThrough } from '../read-through.ts';

/**
 * Whether every chunk of the file is authentic, and so is what was written: the document's key
 * opens no other file, order or length. A store that fails to answer throws.
 */
export async function isIntact(
  store: DocumentStore,
  document: StoredDocument,
  { stopping, see }: { stopping?: AbortSignal; see?: (chunk: Buffer) => void } = {},
): Promise<boolean> {
  try {
    await readThrough(store, document, (chunk) => see?.(chunk), stopping);
  } catch (error) {
    if (error instanceof DamagedDocumentError) return false;
    throw error;
  }
  return true;
}

/** Whether the file is intact and also has the document's SHA-256, at nearly three times the cost. */
export async function isSound(
  store: DocumentStore,
  document: StoredDocument & { sha256: Buffer },
  stopping?: AbortSignal,
): Promise<boolean> {
  const hash = createHash('sha256');
  const intact = await isIntact(store, document, { stopping, see: (chunk) => hash.update(chunk) });
  return intact && hash.digest().equals(document.sha256);
}
