import { once } from 'node:events';
import { createServer, type ListenOptions, type Server } from 'node:net';

/** Listens, or answers undefined if somebody else already does. */
export async function tryListen(address: ListenOptions): Promise<Server | undefined> {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(address), 'listening');
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined;
    throw error;
  }
}

/**
 * Takes a name that only one process on this machine can hold. It is an abstract socket, which the
 * kernel frees however the holder ends, so no stale lock is ever left.
 */
export function lockName(name: string): Promise<AsyncDisposable | undefined> {
  return tryListen({ path: `\0talon/${name}` });
}
