import { closeSync, open, read } from 'node:fs';
import { promisify } from 'node:util';
import type { BlobReader } from '../blob-store.ts';
import type { ScratchPool } from './scratch-pool.ts';

const openFile = promisify(open);
const readFile = promisify(read);

/** Holds a bare descriptor: a `FileHandle` would add a trip to the thread pool to each delivery. */
export async function openFileBlobReader(path: string, lend: ScratchPool): Promise<BlobReader> {
  const fd = await openFile(path, 'r');
  let closed = false;
  let reads = 0;

  // The system gives a closed descriptor's number to the next file, so it must outlive its reads.
  function closeIfDone(): void {
    if (closed && reads === 0) closeSync(fd);
  }

  return {
    async read(start, end, use) {
      if (closed) throw new Error('The reader is closed.');
      reads += 1;
      try {
        return await lend(async (scratch) => {
          const wanted = end - start;
          let filled = 0;
          while (filled < wanted) {
            const { bytesRead } = await readFile(
              fd,
              scratch,
              filled,
              wanted - filled,
              start + filled,
            );
            if (bytesRead === 0) break;
            filled += bytesRead;
          }
          return use(scratch.subarray(0, filled));
        });
      } finally {
        reads -= 1;
        closeIfDone();
      }
    },
    close() {
      if (!closed) {
        closed = true;
        closeIfDone();
      }
      return Promise.resolve();
    },
  };
}
