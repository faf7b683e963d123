// Two ways to write a body whose length is declared: one waits for the connection, and one does not.
import { writevSync } from 'node:fs';
import type { ServerResponse } from 'node:http';

/** Resolves to whether the connection took all the buffers before it closed. */
export function writeAll(response: ServerResponse, buffers: Buffer[]): Promise<boolean> {
  return new Promise((resolve) => {
    const onClose = (): void => resolve(false);
    const onWritten = (error?: Error | null): void => {
      // After an error the connection closes, and `onClose` resolves the promise.
      if (error) return;
      response.off('close', onClose);
      resolve(true);
    };
    response.once('close', onClose).cork();
    for (const buffer of buffers)
      response.write(buffer, buffer === buffers.at(-1) ? onWritten : undefined);
    response.uncork();
  });
}

/**
 * Gives the number of bytes that the kernel took at once. Node's own write would hold on to the
 * rest, so this goes past it: call it only after the head and every earlier write have left.
 */
export function writeWhatFits({ socket }: ServerResponse, buffers: Buffer[]): number {
  const fd = (socket as { _handle?: { fd?: number } } | null)?._handle?.fd ?? -1;
  if (fd < 0 || socket!.writableLength > 0) return 0;
  try {
    return writevSync(fd, buffers);
  } catch {
    // The connection is full, or broken. The next ordinary write finds out which.
    return 0;
  }
}
