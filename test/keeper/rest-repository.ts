import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { OwnCertificate } from '../../infra/stack/own-certificate.ts';
import { cheapResticKey } from '../support/cheap-restic-key.ts';

/** An outside storage site that speaks restic's REST protocol. `refusal` makes it fail. */
export async function startRestRepository(
  held: AsyncDisposableStack,
  password: string,
  tls?: OwnCertificate,
) {
  const site = { url: '', files: new Map<string, Buffer>(), writes: 0, refusal: 0 };
  const answer: RequestListener = async (request, response) => {
    const path = request.url!.split('?')[0];
    const body = await buffer(request);
    if (request.method === 'POST') site.writes += 1;
    if (site.refusal) return response.writeHead(site.refusal).end();
    if (request.method === 'POST' && /^\/keys\/./.test(path)) {
      const { name, content } = cheapResticKey(body, password);
      site.files.set(`/keys/${name}`, content);
    } else if (request.method === 'POST') site.files.set(path, body);
    if (request.method === 'DELETE') site.files.delete(path);
    if (request.method === 'POST' || request.method === 'DELETE') return response.end();
    if (path.endsWith('/')) {
      const entries = [...site.files]
        .filter(([name]) => name.startsWith(path))
        .map(([name, bytes]) => ({ name: name.slice(path.length), size: bytes.length }));
      response.setHeader('content-type', 'application/vnd.x.restic.rest.v2');
      return response.end(JSON.stringify(entries));
    }
    const file = site.files.get(path);
    if (!file) return response.writeHead(404).end();
    const [, start, last] = /(\d+)-(\d*)/.exec(request.headers.range ?? '') ?? [];
    const part = file.subarray(Number(start ?? 0), last ? Number(last) + 1 : undefined);
    response.writeHead(start ? 206 : 200, { 'content-length': part.length }).end(part);
  };
  const server = tls
    ? createTlsServer({ cert: tls.certificate, key: tls.key }, answer)
    : createServer(answer);
  await once(held.use(server).listen(0, '127.0.0.1'), 'listening');
  site.url = `rest:${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return site;
}
