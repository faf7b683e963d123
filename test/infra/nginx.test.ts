import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { connect as connectTls } from 'node:tls';
import { execa } from 'execa';
import t from 'tap';
import { WEBHOOK_PATH } from '../../services/platform/telegram/webhook.ts';
import { page } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { startNginx } from './nginx-alone.ts';
import { sampleDeployment } from './sample-deployment.ts';

const SECRET = 'PLANTEDSECRETPLANTEDSECRETPLANTE';
const nginx = await startNginx(
  t,
  sampleDeployment({ issuers: 2 }, { documents: { maxSize: '3MB' } }),
);
const { url } = nginx;

const answerAs = (name: string) =>
  nginx.serve(name, (request, response) => {
    response.setHeader('x-content-type-options', 'nosniff');
    request.resume().on('end', () => response.end(`${name} ${request.headers['x-real-ip']}`));
  });

function raw(bytes: string, from = '127.0.0.1') {
  const socket = connect({ host: '127.0.0.1', port: nginx.port, localAddress: from });
  socket.write(bytes);
  return socket;
}

/** Many requests in one write, so that they arrive at once however slow this process is. */
async function burst(path: string, count: number, from: string) {
  const get = (connection: string) =>
    `GET ${path} HTTP/1.1\r\nHost: x\r\nConnection: ${connection}\r\n\r\n`;
  const answers = await text(raw(get('keep-alive').repeat(count - 1) + get('close'), from));
  return answers.split(/(?=HTTP\/1\.1 \d{3})/);
}

await t.test('with no service up, each route says so in its own way', async (t) => {
  for (const method of ['GET', 'POST']) {
    for (const path of [`/d/${SECRET}`, `/f/${SECRET}/act.pdf`]) {
      const answer = await page(url + path, { method });
      t.match(answer, { status: 503, text: 'Example Accounting' }, `${method} ${path}`);
      t.match(answer.headers, {
        'retry-after': /^\d+$/,
        'content-type': 'text/html; charset=utf-8',
        'content-security-policy': "default-src 'none'",
        'cache-control': 'no-store',
        'referrer-policy': 'strict-origin',
        'content-disposition': undefined,
      });
    }
  }
  const resume = { headers: { range: 'bytes=10-', 'if-match': '"an etag"' } };
  t.equal((await page(`${url}/f/${SECRET}/act.pdf`, resume)).status, 503, 'also to a resume');
  for (const path of ['/api/v1/clients', WEBHOOK_PATH]) {
    const { status, headers, text } = await page(url + path, { method: 'POST', body: '{}' });
    t.same([status, JSON.parse(text).status], [503, 503]);
    t.equal(headers['content-type'], 'application/problem+json');
  }
});

await t.test('each path reaches its service, with the true address', async (t) => {
  await using services = new AsyncDisposableStack();
  for (const name of ['issuer', 'bot', 'office', 'inbox']) services.use(await answerAs(name));
  const routes = { '/d/x': 'issuer', '/f/x/y': 'issuer', '/metrics': 'issuer', '/api/x': 'office' };
  for (const [path, name] of Object.entries({
    ...routes,
    '/my': 'inbox',
    '/my/pass/1': 'inbox',
    '/myth': 'issuer',
    [WEBHOOK_PATH]: 'bot',
  })) {
    const forged = { from: '127.0.7.1', headers: { 'x-real-ip': '192.0.2.1' } };
    const { text, headers } = await page(url + path, forged);
    t.equal(text, `${name} 127.0.7.1`);
    t.equal(headers['x-content-type-options'], 'nosniff', 'once, though the service set it too');
    t.match(headers, { 'x-robots-tag': 'noindex', 'strict-transport-security': undefined });
  }
  t.equal((await page(`${url}/.nginx/nginx.conf`)).status, 404, 'its own files stay private');
});

await t.test(
  "an issuer gets none of nginx's files, and runs no script but the page's",
  async (t) => {
    await using issuer = new AsyncDisposableStack();
    issuer.use(
      await nginx.serve('issuer', (_request, response) => {
        response.setHeader('x-accel-redirect', '/.nginx/nginx.conf');
        response.setHeader('content-security-policy', 'script-src *');
        response.end('its own answer');
      }),
    );
    for (const path of ['/', '/d/x', '/f/x/y']) {
      const { text, headers } = await page(url + path);
      t.equal(text, 'its own answer', path);
      t.match(headers['content-security-policy'], /^script-src \*, script-src 'sha256-[^']+'$/);
    }
  },
);

await t.test('requests spread over the issuers, and pass by one that is down', async (t) => {
  const answering = async () => {
    const names = new Set();
    for (let i = 0; i < 6; i++) {
      names.add((await page(`${url}/d/x`, { method: 'POST', body: 'nonce=1' })).text.split(' ')[0]);
    }
    return [...names].sort();
  };
  await using second = new AsyncDisposableStack();
  second.use(await answerAs('issuer-2'));
  t.same(await answering(), ['issuer-2']);
  second.use(await answerAs('issuer'));
  t.same(await answering(), ['issuer', 'issuer-2'], 'one that is back is used at once');
});

await t.test('an upload streams through, up to the limit that a refusal names', async (t) => {
  let arrived = 0;
  await using office = new AsyncDisposableStack();
  office.use(
    await nginx.serve('office', (request, response) =>
      request.on('data', ({ length }) => (arrived += length)).on('end', () => response.end()),
    ),
  );
  const upload = request(`${url}/api/x`, { method: 'POST', headers: { 'content-length': 3e6 } });
  upload.write(Buffer.alloc(2e6));
  await waitFor(() => arrived === 2e6, 'the first part to arrive before the rest is sent');
  const files = await readdir(nginx.scratchDir, { recursive: true, withFileTypes: true });
  t.same(
    files.filter((file) => file.isFile()).map(({ name }) => name),
    ['nginx.pid'],
  );
  const [response] = await once(upload.end(Buffer.alloc(1e6)), 'response');
  t.equal(response.resume().statusCode, 200);

  const body = Buffer.alloc(3e6 + 1);
  for (const sent of [body, new Blob([body]).stream()]) {
    const refusal = await fetch(`${url}/api/x`, { method: 'POST', body: sent, duplex: 'half' });
    t.equal(refusal.headers.get('content-type'), 'application/problem+json');
    t.match(await refusal.json(), { status: 413, detail: 'limit of 3MB' });
  }
  const form = { method: 'POST', body: 'x'.repeat(20_000) };
  t.equal((await page(`${url}/d/${SECRET}`, form)).status, 413, 'a page takes only a small form');
});

await t.test('under 1 MB waits between the issuer and a reader that has stopped', async (t) => {
  let written = 0;
  await using issuer = new AsyncDisposableStack();
  issuer.use(
    await nginx.serve('issuer', (_request, response) => {
      const piece = Buffer.alloc(65_536);
      const next = (error?) => error || ((written += piece.length), response.write(piece, next));
      response.setHeader('content-length', 1e10);
      next();
    }),
  );
  const reader = raw('GET /f/x/y HTTP/1.1\r\nHost: x\r\n\r\n');
  issuer.defer(() => void reader.destroy());
  // A fast start lets the kernel grow its buffers as far as it may.
  reader.on('data', () => reader.bytesRead > 30e6 && reader.pause());
  await waitFor(() => reader.bytesRead > 30e6, 'a fast start');
  const unsent = async () => {
    const { stdout } = await execa('ss', [
      '-Htn',
      `sport = :${reader.localPort} and dport = :${nginx.port}`,
    ]);
    const receivedUnread = Number(stdout.split(/\s+/)[1]);
    return written - reader.bytesRead - receivedUnread;
  };
  let [previous, steady] = [NaN, 0];
  await waitFor(async () => {
    const now = await unsent();
    [previous, steady] = [now, now === previous ? steady + 1 : 0];
    return steady >= 5;
  }, 'the buffers to fill');
  t.ok(previous > 0 && previous < 1e6, `${previous} bytes are unsent`);
});

await t.test('the flood limits admit an office, and refuse a flood in kind', async (t) => {
  await using services = new AsyncDisposableStack();
  for (const name of ['issuer', 'office']) services.use(await answerAs(name));
  const isServed = (answer: string) => answer.startsWith('HTTP/1.1 200');
  const cases = [
    { path: `/d/${SECRET}`, admitted: 300, refusal: /^HTTP\/1.1 429.*text\/html/s },
    { path: `/f/${SECRET}/a`, admitted: 300, refusal: /^HTTP\/1.1 503.*text\/html/s },
    { path: '/api/x', admitted: 4000, refusal: /^HTTP\/1.1 429.*problem\+json/s },
  ];
  for (const { path, admitted, refusal } of cases) {
    t.ok((await burst(path, admitted, '127.0.8.1')).every(isServed), `${admitted} of ${path}`);
    const refused = await waitFor(
      async () => (await burst(path, 500, '127.0.8.1')).find((answer) => !isServed(answer)),
      'a refusal',
      120_000,
    );
    t.match(refused, refusal);
    t.match(refused, /Retry-After: \d+/);
    t.ok(isServed((await burst(path, 1, '127.0.8.2'))[0]), 'another address is served');
  }
});

await t.test('the log is JSON, and holds nothing that a requester wrote', async (t) => {
  const headers = `Host: ${SECRET}\r\nReferer: ${SECRET}\r\nUser-Agent: ${SECRET}\r\nConnection: close`;
  for (const line of [
    `GET //d/${SECRET} HTTP/1.1`,
    `GET /D/${SECRET}?${SECRET} HTTP/1.1`,
    `GET /%64/${SECRET} HTTP/1.1`,
    `GET /../d/${SECRET} HTTP/1.1`,
    `GET /.nginx/${SECRET} HTTP/1.1`,
    `GET /d/${SECRET}${'x'.repeat(9000)} HTTP/1.1`,
    `GET /d/${SECRET} HTTP/${SECRET}`,
    `${SECRET} /d/${SECRET} HTTP/1.1`,
  ]) {
    t.match(await text(raw(`${line}\r\n${headers}\r\n\r\n`)), /^HTTP\/1.1 [45]/);
  }
  const log = await nginx.log();
  t.notOk(log.toUpperCase().includes(SECRET));
  const routes = log
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).route);
  t.same([...new Set(routes)].sort(), ['api', 'inbox', 'other', 'page', 'transfer', 'webhook']);
});

await t.test('TLS prefers AES-128-GCM, and asks browsers to keep to HTTPS', async (t) => {
  const { port, certificate: ca } = await startNginx(t, sampleDeployment(), { tls: true });
  const expected = {
    'TLSv1.3': 'TLS_AES_128_GCM_SHA256',
    'TLSv1.2': 'ECDHE-ECDSA-AES128-GCM-SHA256',
  };
  for (const [maxVersion, cipher] of Object.entries(expected)) {
    const socket = connectTls({ host: '127.0.0.1', port, ca, maxVersion: maxVersion as any });
    await once(socket, 'secureConnect');
    t.equal(socket.getCipher().name, cipher);
    socket.write('GET /d/x HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n');
    t.match(await text(socket), /Strict-Transport-Security: max-age=\d+/);
  }
});
