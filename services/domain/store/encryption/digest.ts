import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';

/** What the database keeps of a document's plain bytes. */
export interface Digest {
  add: (plain: Uint8Array) => void;
  /** Call it once. */
  end(): { sizeBytes: number; sha256: Buffer; crc32: number };
}

export function createDigest(): Digest {
  const hash = createHash('sha256');
  let [sizeBytes, crc] = [0, 0];
  return {
    add(plain) {
      hash.update(plain);
      crc = crc32(plain, crc);
      sizeBytes += plain.length;
    },
    end: () => ({ sizeBytes, sha256: hash.digest(), crc32: crc }),
  };
}
