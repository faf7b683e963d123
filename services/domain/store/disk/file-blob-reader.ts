import { closeSync, openSync, read, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { BlobReader } from '../blob-store.ts';
import type { ScratchPool } from './scratch-pool.ts';

/** Most documents end within this. */
const HEAD_BYTES = 300_000;
/** A head is read and used in one step, so one buffer serves them all. */
const head = Buffer.allocUnsafeSlow(HEAD_BYTES);

const readInPool = promisify(read);

function readHead(fd: number, wanted: number): number {
  let filled = 0;
  while (filled < wanted) {
    const bytesRead = readSync(fd, head, filled, wanted - filled, filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return filled;
}

let turn: Promise<void> | undefined;
/** All who wait share one promise, so they take each next step together, while its code is cached. */
const nextTurn = (): Promise<void> => (turn ??= setImmediate().then(() => (turn = undefined)));

/**
 * The file is opened, and its head is read, on the main thread: two trips to the thread pool would
 * cost more than a small document does. The rest is read in the pool, so that long downloads from
 * a slow disk hold nobody up.
 */
export async function openFileBlobReader(path: string, lend: ScratchPool): Promise<BlobReader> {
  // Or a loop over small files would never let other work run.
  await nextTurn();
  const fd = openSync(path, 'r');
  let closed = false;
  let reads = 0;

  // The system gives a closed descriptor's number to the next file, so it must outlive its reads.
  function closeIfDone(): void {
    if (closed && reads === 0) closeSync(fd);
  }

  return {
    async read(start, end, use) {
      if (closed) throw new Error('The reader is closed.');
      if (start === 0 && end <= HEAD_BYTES) return use(head.subarray(0, readHead(fd, end)));
      reads += 1;
      try {
        return await lend(async (scratch) => {
          const wanted = end - start;
          let filled = 0;
          while (filled < wanted) {
            const { bytesRead } = await readInPool(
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
