import { createCipheriv, createDecipheriv } from 'node:crypto';
import { CHUNK_BYTES } from '../document-store.ts';

// Format 1, as `docs/document-store.md` describes it. Files in it must stay readable for good.

export const HEADER = Buffer.from('TALON\x00\x00\x01', 'latin1');
const TAG_BYTES = 16;
export const SEALED_CHUNK_BYTES = CHUNK_BYTES + TAG_BYTES;

export interface ChunkPlace {
  index: number;
  last: boolean;
}

/** A key serves one write of one document, so a chunk's place is a nonce that never repeats. */
function nonceOf({ index, last }: ChunkPlace): Buffer {
  const nonce = Buffer.allocUnsafe(12).fill(0);
  nonce.writeUIntBE(index, 5, 6);
  nonce[11] = last ? 1 : 0;
  return nonce;
}

/** Where a chunk begins in the file. */
export function chunkOffset(index: number): number {
  return HEADER.length + index * SEALED_CHUNK_BYTES;
}

export function lastChunkIndex(sizeBytes: number): number {
  return Math.max(0, Math.ceil(sizeBytes / CHUNK_BYTES) - 1);
}

/** The length of the file that holds a document of this size. */
export function storedBytes(sizeBytes: number): number {
  return HEADER.length + sizeBytes + (lastChunkIndex(sizeBytes) + 1) * TAG_BYTES;
}

export function sealChunk(key: Buffer, place: ChunkPlace, plain: Uint8Array): Buffer[] {
  const cipher = createCipheriv('aes-256-gcm', key, nonceOf(place));
  const encrypted = cipher.update(plain);
  cipher.final();
  return [encrypted, cipher.getAuthTag()];
}

/** The plain bytes, or nothing unless `sealed` is what was written at this place with this key. */
export function openChunk(key: Buffer, place: ChunkPlace, sealed: Buffer): Buffer | undefined {
  const decipher = createDecipheriv('aes-256-gcm', key, nonceOf(place), {
    authTagLength: TAG_BYTES,
  });
  decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
  const plain = decipher.update(sealed.subarray(0, -TAG_BYTES));
  try {
    decipher.final();
    return plain;
  } catch {
    return undefined;
  }
}
