import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import type { Test } from 'tap';
import { dialTcp } from '../../services/platform/egress/dial.ts';
import { LIMITS, startProxy } from '../../services/egress/proxy.ts';
import { createReach, type ReachOptions } from '../../services/platform/egress/reach.ts';

export async function startSite(t: Test, handler?: RequestListener) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return { server, port: (server.address() as AddressInfo).port };
}

/** Sends raw bytes, and gives all that comes back until the connection ends. */
export function exchange(port: number, text: string) {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  let answer = '';
  socket.on('data', (chunk) => (answer += String(chunk))).write(text);
  return new Promise<string>((resolve) => socket.on('close', () => resolve(answer)));
}

export const GET = 'GET /clip HTTP/1.1\r\nHost: video.example\r\nConnection: close\r\n\r\n';
export const plain = (url: string, headers = '') => `GET ${url} HTTP/1.1\r\n${headers}\r\n`;
export const tunnelled = (authority: string, sent = GET) =>
  `CONNECT ${authority} HTTP/1.1\r\n\r\n${sent}`;

/** A guard whose every connection, whatever it was meant for, ends at `sitePort` on loopback. */
export async function startGuard(
  t: Test,
  sitePort: number,
  { limits, ...options }: Partial<ReachOptions> & { limits?: Partial<typeof LIMITS> } = {},
) {
  const [dialled, verdicts]: [string[], string[]] = [[], []];
  const reach = createReach({
    resolve: async (name) => (name === 'video.example' ? ['11.0.0.1'] : ['10.0.0.1']),
    dial(host, port, signal) {
      dialled.push(`${host} ${port}`);
      return dialTcp('127.0.0.1', sitePort, signal);
    },
    appliance: { domain: '11.0.0.9', addresses: [] },
    exceptions: [],
    ...options,
  });
  const proxy = await startProxy(
    {
      reach,
      onVerdict: (verdict) => verdicts.push(verdict),
      onDrop: () => verdicts.push('dropped'),
      limits: { ...LIMITS, ...limits },
    },
    { host: '127.0.0.1', port: 0 },
  );
  t.teardown(() => proxy.close());
  return { proxy, dialled, verdicts, send: (text: string) => exchange(proxy.port, text) };
}
