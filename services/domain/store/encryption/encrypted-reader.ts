import { MAX_BLOB_READ_BYTES, MissingBlobError, type BlobStore } from '../blob-store.ts';
import {
  CHUNK_BYTES,
  DamagedDocumentError,
  type DocumentReader,
  type StoredDocument,
} from '../document-store.ts';
import {
  chunkOffset,
  HEADER,
  lastChunkIndex,
  openChunk,
  SEALED_CHUNK_BYTES,
  storedBytes,
} from './chunk-format.ts';

const CHUNKS_PER_READ = Math.floor((MAX_BLOB_READ_BYTES - HEADER.length) / SEALED_CHUNK_BYTES);

/** Reads any range of a document by fetching and checking only the chunks that it touches. */
export async function openEncryptedReader(
  blobs: BlobStore,
  key: Buffer,
  { id, sizeBytes }: Pick<StoredDocument, 'id' | 'sizeBytes'>,
): Promise<DocumentReader> {
  const damaged = (fault: string): DamagedDocumentError =>
    new DamagedDocumentError(`The file of document ${id} ${fault}. Restore it from a backup.`);
  const explain = (error: unknown): never => {
    throw error instanceof MissingBlobError ? damaged('is missing') : error;
  };
  const blob = await blobs.open(id).catch(explain);
  const lastIndex = lastChunkIndex(sizeBytes);

  /** The chunks from `first` up to `past`, cut to the plain range from `start` to `end`. */
  function readChunks(first: number, past: number, start: number, end: number): Promise<Buffer[]> {
    // The header comes with the first chunk, so checking it costs no read of its own.
    const from = first === 0 ? 0 : chunkOffset(first);
    const to = Math.min(chunkOffset(past), storedBytes(sizeBytes));
    return blob.read(from, to, (bytes) => {
      if (bytes.length < to - from) throw damaged('is cut short');
      if (first === 0 && !HEADER.equals(bytes.subarray(0, HEADER.length))) {
        throw damaged('has an unknown header');
      }
      const chunks: Buffer[] = [];
      for (let index = first; index < past; index += 1) {
        const sealed = bytes.subarray(chunkOffset(index) - from, chunkOffset(index + 1) - from);
        const plain = openChunk(key, { index, last: index === lastIndex }, sealed);
        if (!plain) throw damaged('is not what was written');
        const at = index * CHUNK_BYTES;
        chunks.push(plain.subarray(Math.max(0, start - at), end - at));
      }
      return chunks;
    });
  }

  return {
    async read(start, end) {
      const whole = Number.isInteger(start) && Number.isInteger(end);
      if (!whole || start < 0 || start > end || end > sizeBytes) {
        throw new RangeError(`The range ${start} to ${end} is not within ${sizeBytes} bytes.`);
      }
      if (start === end) return [];
      const chunks: Buffer[] = [];
      const past = Math.ceil(end / CHUNK_BYTES);
      for (let first = Math.floor(start / CHUNK_BYTES); first < past; first += CHUNKS_PER_READ) {
        const batchPast = Math.min(past, first + CHUNKS_PER_READ);
        chunks.push(...(await readChunks(first, batchPast, start, end).catch(explain)));
      }
      return chunks;
    },
    close: () => blob.close(),
  };
}
