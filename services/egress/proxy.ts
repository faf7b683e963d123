import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { forward } from './forward.ts';
import type { Reach, Reached } from '../platform/egress/reach.ts';
import { parseAuthority, parsePlainUrl, type Target } from '../platform/egress/target.ts';
import { statusOf, type Verdict } from '../platform/egress/verdict.ts';

export const LIMITS = { connections: 256, idleMs: 120_000, headerMs: 10_000, headerBytes: 16_384 };

export interface ProxyOptions {
  reach: Reach;
  onVerdict: (verdict: Verdict) => void;
  /** A connection was closed unread, because there were too many. */
  onDrop: () => void;
  limits?: typeof LIMITS;
}

export interface Proxy {
  port: number;
  connections(): number;
  /** Cuts every connection. A worker's fetch tries again. */
  close(): void;
}

/** An HTTP proxy, for plain requests and CONNECT, that goes only where `reach` takes it. */
export async function startProxy(
  { reach, onVerdict, onDrop, limits = LIMITS }: ProxyOptions,
  address: { host: string; port: number },
): Promise<Proxy> {
  const clients = new Set<Socket>();

  /** The connection that it opens never outlives the client's. */
  async function reachFor(client: Socket, target: Target | undefined): Promise<Reached> {
    const reached: Reached = target ? await reach(target) : { verdict: 'malformed' };
    onVerdict(reached.verdict);
    reached.socket?.on('error', () => {});
    if (client.destroyed) reached.socket?.destroy();
    else client.once('close', () => reached.socket?.destroy());
    return reached;
  }

  async function tunnel({ url = '' }: IncomingMessage, client: Socket, head: Buffer) {
    // Node stops looking after a connection once it has handed it over.
    client.on('error', () => {}).on('timeout', () => client.destroy());
    const { verdict, socket } = await reachFor(client, parseAuthority(url));
    if (!socket) {
      client.write(`HTTP/1.1 ${statusOf(verdict).join(' ')}\r\nContent-Length: 0\r\n\r\n`);
      return client.destroySoon();
    }
    client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    socket.write(head);
    socket.on('error', () => client.destroy());
    client.pipe(socket).pipe(client);
  }

  const server = createServer({
    maxHeaderSize: limits.headerBytes,
    headersTimeout: limits.headerMs,
    connectionsCheckingInterval: limits.headerMs / 2,
    requireHostHeader: false,
  });
  server.maxConnections = limits.connections;
  // Pipelined requests would each open a connection of their own, past the limit.
  server.maxRequestsPerSocket = 1;
  server.timeout = limits.idleMs;
  server.on('drop', onDrop);
  server.on('connection', (client) => {
    clients.add(client.once('close', () => clients.delete(client)));
  });
  server.on('connect', (request, client, head) => {
    tunnel(request, client as Socket, head).catch(() => client.destroy());
  });
  server.on('request', (request, response) => {
    const target = parsePlainUrl(request.url ?? '');
    response.shouldKeepAlive = false;
    reachFor(request.socket, target)
      .then(({ verdict, socket }) => {
        if (socket) forward(request, response, target!, socket);
        else response.writeHead(...statusOf(verdict), { 'content-length': 0 }).end();
      })
      .catch(() => response.destroy());
  });
  await once(server.listen(address), 'listening');

  return {
    port: (server.address() as AddressInfo).port,
    connections: () => clients.size,
    close() {
      server.close();
      for (const client of clients) client.destroy();
    },
  };
}
