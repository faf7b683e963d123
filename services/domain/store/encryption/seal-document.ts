import { CHUNK_BYTES } from '../document-store.ts';
import { HEADER, sealChunk } from './chunk-format.ts';

const CHUNKS_PER_BATCH = 8;

/** Turns a document's bytes into its encrypted file, in batches that are worth a write each. */
export interface Sealer {
  /** Nothing of `piece` is kept once this has run to its end. */
  add(piece: Uint8Array): Generator<Buffer[]>;
  /** What is sealed and has not been given out. */
  drain(): Buffer[];
  /** The same, with the last chunk. */
  end(): Buffer[];
  /** How many chunks are sealed, and the plain bytes after them, which are valid until the next `add`. */
  progress(): { chunks: number; tail: Buffer };
}

/** `onChunk` sees every sealed byte once, in order. `index` is the chunk at which to go on. */
export function createSealer(key: Buffer, onChunk: (plain: Uint8Array) => void, index = 0): Sealer {
  const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let filled = 0;
  let batch: Buffer[] = [];

  function seal(last: boolean): void {
    const plain = chunk.subarray(0, filled);
    onChunk(plain);
    if (index === 0) batch.push(Buffer.from(HEADER));
    batch.push(...sealChunk(key, { index, last }, plain));
    index += 1;
    filled = 0;
  }

  function drain(): Buffer[] {
    const full = batch;
    batch = [];
    return full;
  }

  return {
    *add(piece) {
      for (let taken = 0; taken < piece.length;) {
        // A full chunk waits for one more byte, which shows that it is not the last.
        if (filled === CHUNK_BYTES) {
          seal(false);
          if (index % CHUNKS_PER_BATCH === 0) yield drain();
        }
        const part = piece.subarray(taken, taken + CHUNK_BYTES - filled);
        chunk.set(part, filled);
        filled += part.length;
        taken += part.length;
      }
    },
    drain,
    end() {
      seal(true);
      return drain();
    },
    progress: () => ({ chunks: index, tail: chunk.subarray(0, filled) }),
  };
}

/** A whole document's file. No piece of `body` is kept once the next is asked for. */
export async function* sealDocument(
  key: Buffer,
  body: AsyncIterable<Uint8Array>,
  onChunk: (plain: Uint8Array) => void,
): AsyncGenerator<Buffer[]> {
  const sealer = createSealer(key, onChunk);
  for await (const piece of body) for (const batch of sealer.add(piece)) yield batch;
  yield sealer.end();
}
