import type { KeyObject } from 'node:crypto';
import { CHUNK_BYTES } from '../document-store.ts';
import { HEADER, sealChunk } from './chunk-format.ts';

const CHUNKS_PER_BATCH = 8;

/**
 * A document's encrypted file, in batches that are worth a write each. No piece of `body` is kept
 * once the next is asked for, and `onChunk` sees every plain byte once, in order.
 */
export async function* sealDocument(
  key: KeyObject,
  body: AsyncIterable<Uint8Array>,
  onChunk: (plain: Uint8Array) => void,
): AsyncGenerator<Buffer[]> {
  const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let filled = 0;
  let index = 0;
  let batch: Buffer[] = [Buffer.from(HEADER)];

  function seal(last: boolean): void {
    const plain = chunk.subarray(0, filled);
    onChunk(plain);
    batch.push(...sealChunk(key, { index, last }, plain));
    index += 1;
    filled = 0;
  }

  for await (const piece of body) {
    for (let taken = 0; taken < piece.length;) {
      // A full chunk waits for one more byte, which shows that it is not the last.
      if (filled === CHUNK_BYTES) {
        seal(false);
        if (index % CHUNKS_PER_BATCH === 0) {
          yield batch;
          batch = [];
        }
      }
      const part = piece.subarray(taken, taken + CHUNK_BYTES - filled);
      chunk.set(part, filled);
      filled += part.length;
      taken += part.length;
    }
  }
  seal(true);
  yield batch;
}
