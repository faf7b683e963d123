import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { createSecureContext } from 'node:tls';
import t, { type Test } from 'tap';
import { openEndpoint } from '../../services/bot/subscriptions/endpoint.ts';
import { endpointFault } from '../../services/domain/subscriptions/endpoint-url.ts';
import { dialTcp } from '../../services/platform/egress/dial.ts';
import { createReach } from '../../services/platform/egress/reach.ts';
import { makeCertificate } from '../support/certificates.ts';

const rules = {
  appliance: { domain: 'talon.example', addresses: ['11.0.0.8'] },
  allowsLoopback: false,
};
const DNS = {
  'erp.example': ['11.0.0.1'],
  'other.example': ['11.0.0.2'],
  'talon.example': ['11.0.0.9'],
  'alias.example': ['11.0.0.9'],
  'inside.example': ['10.0.0.1'],
  'mixed.example': ['11.0.0.1', '10.0.0.1'],
};
const { key, certificate: cert } = await makeCertificate('DNS:erp.example');

/** Whatever address the guard dials, the connection ends at a server of this test. */
async function startSubscriber(t: Test, handler: RequestListener) {
  const server = createServer({ key, cert }, handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.teardown(() => server.close().closeAllConnections());
  const dialled: string[] = [];
  const reach = createReach({
    ...rules,
    exceptions: [],
    resolve: async (name) => DNS[name] ?? [],
    dial(host, port, signal) {
      dialled.push(`${host} ${port}`);
      return dialTcp('127.0.0.1', (server.address() as AddressInfo).port, signal);
    },
  });
  function open(url: string) {
    const endpoint = openEndpoint(url, {
      rules,
      reach,
      secureContext: createSecureContext({ ca: cert }),
    });
    t.teardown(() => endpoint[Symbol.dispose]());
    return (deadline = AbortSignal.timeout(60_000)) => endpoint.post({}, '{}', deadline);
  }
  return { open, dialled };
}

await t.test('a URL that can be seen to be bad is refused', async (t) => {
  for (const url of [
    ...['erp.example', 'http://erp.example', 'ftp://erp.example', 'https://a:b@erp.example'],
    ...[
      'http://127.0.0.1',
      'https://0x7f.1',
      'https://localhost',
      'https://[::1]',
      'https://10.0.0.1',
    ],
    ...['https://postgres', 'https://erp.local', 'https://talon.example.', 'https://11.0.0.8'],
    'https://erp.example:25',
  ]) {
    t.ok(await endpointFault(url, rules), url);
  }
  for (const url of [
    'https://erp.example:8443/a?b=c',
    'https://11.0.0.1',
    'https://пример.example',
  ]) {
    t.equal(await endpointFault(url, rules), null, url);
  }
  const local = { ...rules, allowsLoopback: true };
  t.equal(await endpointFault('http://localhost:9000/a', local), null);
  for (const url of ['http://erp.example', 'https://10.0.0.1'])
    t.ok(await endpointFault(url, local), url);
});

await t.test('posts share one connection, to the address that was checked', async (t) => {
  const seen = [];
  const { open, dialled } = await startSubscriber(t, ({ headers, url, socket }, response) => {
    seen.push([socket['servername'], headers.host, url]);
    response.end('thanks');
  });
  const post = open('https://erp.example/hook?a=b');
  for (let count = 0; count < 2; count++)
    t.same(await post(), { outcome: 'accepted', status: 200 });
  t.same(dialled, ['11.0.0.1 443']);
  t.same(seen[0], ['erp.example', 'erp.example', '/hook?a=b']);
});

await t.test('a name that leads inside, or to the host itself, is never dialled', async (t) => {
  const { open, dialled } = await startSubscriber(t, (_, response) => response.end());
  for (const host of ['inside.example', 'mixed.example', 'alias.example']) {
    t.has(await open(`https://${host}`)(), { outcome: 'forbidden-address' }, host);
  }
  t.has(await open('http://erp.example')(), { outcome: 'forbidden-address' });
  t.has(await open('https://none.example')(), { outcome: 'unknown-host' });
  t.same(dialled, []);
});

await t.test(
  'a redirect, a wrong certificate, silence and an endless answer all end',
  async (t) => {
    const deadline = new AbortController();
    const { open, dialled } = await startSubscriber(t, ({ url }, response) => {
      if (url === '/moved') response.writeHead(307, { location: 'https://other.example' }).end();
      if (url === '/busy') response.writeHead(429, { 'retry-after': '7' }).end();
      if (url === '/endless') response.write(Buffer.alloc(1e6));
      if (url === '/silent') deadline.abort();
    });
    t.has(await open('https://erp.example/moved')(), { outcome: 'refused', status: 307 });
    t.equal(dialled.length, 1);
    t.has(await open('https://erp.example/busy')(), { status: 429, retryAfterMs: 7_000 });
    t.has(await open('https://other.example')(), { outcome: 'tls-failed' });
    t.has(await open('https://erp.example/silent')(deadline.signal), { outcome: 'timeout' });
    t.has(await open('https://erp.example/endless')(new AbortController().signal), {
      outcome: 'accepted',
    });
  },
);
