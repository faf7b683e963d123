import { OperatorError } from '../../platform/operator-error.ts';

/** What the database keeps so that a document's bytes can be read again. */
export interface StoredDocument {
  id: string;
  sizeBytes: number;
  wrappedKey: Buffer;
}

export interface DocumentReader {
  /**
   * The bytes from `start` up to but not including `end`, in order, all of them authenticated. The
   * buffers are the caller's own. Cheapest when both ends are multiples of `CHUNK_BYTES`.
   */
  read(start: number, end: number): Promise<Buffer[]>;
  close(): Promise<void>;
}

export interface DocumentStore {
  /** Resolves once the whole document is on stable storage. A failure leaves nothing behind. */
  write(
    id: string,
    body: AsyncIterable<Uint8Array>,
  ): Promise<StoredDocument & { sha256: Buffer; crc32: number }>;
  open(document: StoredDocument): Promise<DocumentReader>;
  remove(id: string): Promise<void>;
}

/** The plain bytes in each authenticated chunk. */
export const CHUNK_BYTES = 64 * 1024;

/** The stored bytes are missing, cut short or not what was written. */
export class DamagedDocumentError extends OperatorError {
  override name = 'DamagedDocumentError';
}

/** There is no room left for a write. */
export class StoreFullError extends OperatorError {
  override name = 'StoreFullError';
}
