import type { ServerResponse } from 'node:http';

/**
 * The part of the write in progress that the kernel has not taken. A block can be 1 MiB, so whole
 * writes alone would make a slow browser look idle. Node's own socket timeout reads this field too.
 */
function untakenBytes({ socket }: ServerResponse): number {
  return (socket as { _handle?: { writeQueueSize?: number } } | null)?._handle?.writeQueueSize ?? 0;
}

/**
 * Returns a function, to be called often, that tells whether the connection has taken no byte for
 * `leaseMs` although some were waiting. A wait for Postgres or for the store is not a stall.
 */
export function watchForStall(
  response: ServerResponse,
  progress: { position: number },
  leaseMs: number,
): () => boolean {
  let taken = -1;
  let movedAt = 0;
  return () => {
    const takenNow = progress.position - untakenBytes(response);
    if (takenNow !== taken || response.writableLength === 0) movedAt = performance.now();
    taken = takenNow;
    return performance.now() - movedAt >= leaseMs;
  };
}
