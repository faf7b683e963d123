import { once } from 'node:events';
import { chmod, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { ListenAddress } from '../config/settings.ts';

export type RequestHandler = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface HttpServer {
  /** Takes no more requests, lets open ones finish for `graceMs`, then cuts them. */
  close(graceMs: number): Promise<void>;
}

export async function listen(handler: RequestHandler, address: ListenAddress): Promise<HttpServer> {
  // nginx times slow clients out, and closes idle upstream connections before Node would.
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 120_000 }, handler);
  if ('path' in address) await rm(address.path, { force: true });
  await once(server.listen({ ...address, backlog: 4096 }), 'listening');
  // nginx runs as another user. The folder's mode decides who else can reach the socket.
  if ('path' in address) await chmod(address.path, 0o666);
  return {
    async close(graceMs) {
      const closed = once(server.close(), 'close');
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      const cut = setTimeout(() => server.closeAllConnections(), graceMs);
      await closed;
      clearInterval(sweep);
      clearTimeout(cut);
    },
  };
}
