import { request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import type { PlainTarget } from '../platform/egress/target.ts';
import { statusOf } from '../platform/egress/verdict.ts';

const HOP_BY_HOP = [
  'connection',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'upgrade',
];

/** Names and values in turn. Their case and order stay, as some sites tell clients apart by them. */
function passedHeaders({ rawHeaders, headers }: IncomingMessage, also: string): string[] {
  const named = (headers.connection ?? '').toLowerCase().split(/\s*,\s*/);
  // Without its framing, a body would reach the site as a second request.
  const framing = ['content-length', 'transfer-encoding'];
  const dropped = [...HOP_BY_HOP, also, ...named.filter((name) => !framing.includes(name))];
  return rawHeaders.filter((_, at) => !dropped.includes(rawHeaders[at - (at % 2)]!.toLowerCase()));
}

/** Passes one plain request over `socket`. A redirect goes back, and its target is judged anew. */
export function forward(
  incoming: IncomingMessage,
  response: ServerResponse,
  { authority, path }: PlainTarget,
  socket: Socket,
): void {
  const outgoing = request({
    method: incoming.method,
    path,
    headers: ['Host', authority, ...passedHeaders(incoming, 'host'), 'Connection', 'close'],
    createConnection: () => socket,
  });
  const fail = (): void => {
    if (!response.headersSent) response.writeHead(...statusOf('unreachable')).end();
  };
  outgoing.on('error', fail).on('close', fail);
  outgoing.on('response', (answer) => {
    try {
      const headers = passedHeaders(answer, 'transfer-encoding');
      response.writeHead(answer.statusCode!, answer.statusMessage, headers);
      pipeline(answer, response, () => {});
    } catch {
      // Node reads some status lines that it refuses to write.
      response.destroy();
    }
  });
  incoming.pipe(outgoing);
}
