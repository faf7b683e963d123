import { hash } from 'node:crypto';
import { once } from 'node:events';
import { appendFile, writeFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import t from 'tap';
import { isLoopback } from '../../services/platform/http/is-loopback.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { freshTalonWith } from './run-talon.ts';

const dir = await temporaryDir(heldBy(t));
await writeFile(join(dir, 'a.pdf'), 'an act');

async function listen(t, listener: RequestListener): Promise<number> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  return server.address().port;
}

/** An office that misbehaves on every POST but a sending's, in ways that the real one cannot be made to. */
async function talonAgainst(t, onPost: RequestListener) {
  const port = await listen(t, (request, response) =>
    ['POST', 'PATCH'].includes(request.method) && !request.url.includes('/sendings')
      ? onPost(request, response)
      : response.end(JSON.stringify({ id: 'a', code: 'x', name: 'Example', accounts: [] })),
  );
  return freshTalonWith({ TALON_URL: `http://127.0.0.1:${port}`, TALON_API_KEY: 'key' }, dir);
}

await t.test('the file after a refused one does not go by its connection', async (t) => {
  const refusedOn = new Set();
  const talon = await talonAgainst(t, (request, response) => {
    if (refusedOn.has(request.socket)) return request.socket.destroy();
    refusedOn.add(request.socket);
    const problem = { type: 'urn:talon:problem:invalid-request', detail: 'Refused.' };
    request.resume().on('end', () => response.writeHead(400).end(JSON.stringify(problem)));
  });
  const { stdout } = await talon('send', 'x', 'a.pdf', 'a.pdf', '--json');
  t.same(
    JSON.parse(stdout).failures.map(({ kind }) => kind),
    ['invalid-request', 'invalid-request'],
  );
});

await t.test('missing or wrong access is explained', async (t) => {
  const cases = [
    [{}, /TALON_URL and TALON_API_KEY are not set.\nType: export TALON_URL=/],
    [{ TALON_URL: 'https://talon.example' }, /talon: TALON_API_KEY is not set/],
    [{ TALON_URL: 'talon.example', TALON_API_KEY: 'key' }, /not an http or https address/],
    [{ TALON_URL: 'https://talon.example', TALON_API_KEY: '«key»' }, /Copy it again/],
  ] as const;
  for (const [env, stderr] of cases) {
    t.match(await freshTalonWith(env)('client', 'list'), { exitCode: 1, stdout: /^$/, stderr });
  }
  t.match(await freshTalonWith({})('demo', '--port', 'http'), {
    exitCode: 1,
    stderr: /whole number/,
  });
});

await t.test('plain HTTP is for loopback alone, however it is spelled', async (t) => {
  const hosts = (text: string) => text.trim().split(/\s+/);
  const own = hosts(`
    localhost LOCALHOST:8080 localhost. 127.0.0.1 127.0.0.0 127.255.255.255 127.1 0x7f.1 0177.0.0.1
    2130706433 １２７.0.0.1 [::1] [0:0:0:0:0:0:0:1]:80 [::ffff:127.0.0.1] host.invalid@localhost
  `);
  const others = hosts(`
    126.255.255.255 128.0.0.0 0.0.0.0 [::] [::2] [::127.0.0.1] [::ffff:192.0.2.1] 192.0.2.1
    127.0.0.1.example.com localhost.example.com a.localhost notlocalhost localhost@host.invalid
    127.0.0.1:80@host.invalid host.invalid#@localhost host.invalid\\@localhost
  `);
  t.same(
    [...own, ...others].filter((host) => isLoopback(new URL(`http://${host}`))),
    own,
  );

  const talon = freshTalonWith({
    TALON_URL: 'http://localhost:pw@talon.invalid',
    TALON_API_KEY: 'key',
  });
  t.match(await talon('status'), {
    exitCode: 1,
    stdout: /^$/,
    stderr: /^talon: TALON_URL is http:..talon.invalid, so the key would .* unencrypted.*https:/s,
  });
  t.match(JSON.parse((await talon('send', 'x', 'a.pdf', '--json')).stderr), {
    error: { kind: 'plain-http' },
  });
});

await t.test('neither a proxy variable nor a redirect takes the key elsewhere', async (t) => {
  const keysAt = { office: [], elsewhere: [] };
  const elsewhere = `http://127.0.0.1:${await listen(t, ({ headers }, response) => {
    keysAt.elsewhere.push(headers.authorization);
    response.end('{}');
  })}`;
  const port = await listen(t, ({ headers }, response) => {
    keysAt.office.push(headers.authorization);
    response.writeHead(307, { location: elsewhere }).end();
  });
  const talon = freshTalonWith({
    TALON_URL: `http://localhost.:${port}`,
    TALON_API_KEY: 'key',
    NODE_USE_ENV_PROXY: '1',
    HTTP_PROXY: elsewhere,
  });
  t.match(await talon('client', 'list'), { exitCode: 1, stderr: /answered 307, a redirect/ });
  t.same(keysAt, { office: ['Bearer key'], elsewhere: [] });
});

await t.test("a page that is not the API's is not taken for success", async (t) => {
  const talon = await talonAgainst(t, (_, response) => response.end('<html>'));
  t.match(await talon('client', 'add', 'x', 'X'), {
    exitCode: 1,
    stderr: /answered 200.*TALON_URL/s,
  });
});

await t.test('an answer without end is given up', async (t) => {
  const talon = await talonAgainst(t, (_, response) => {
    const pour = () => response.write(Buffer.alloc(1 << 20));
    response.on('drain', pour);
    pour();
  });
  t.match(await talon('client', 'add', 'x', 'X'), { exitCode: 1, stderr: /over 64 MiB/ });
});

await t.test('a document stored with another hash is recalled', async (t) => {
  const posts = [];
  const talon = await talonAgainst(t, async (request, response) => {
    posts.push(request.url);
    const size = (await buffer(request)).length;
    response.end(JSON.stringify({ id: 'the-id', size, sha256: hash('sha256', 'other') }));
  });
  t.match(await talon('send', 'x', 'a.pdf'), { exitCode: 1, stderr: /other bytes.*recalled/s });
  t.equal(posts.at(-1), '/api/v1/documents/the-id/recall');
});

await t.test('an upload is tried again after 429, whole', async (t) => {
  let tries = 0;
  const talon = await talonAgainst(t, async (request, response) => {
    if (++tries === 1) return response.writeHead(429, { 'retry-after': '1' }).end();
    const body = await buffer(request);
    response.end(
      JSON.stringify({
        name: 'a',
        size: body.length,
        sha256: hash('sha256', body),
        signatures: [],
      }),
    );
  });
  t.match(await talon('send', 'x', 'a.pdf'), { exitCode: 0, stdout: /Stored a \(6 B\)/ });
  t.equal(tries, 2);
});

await t.test('the wait for a backup outlasts an outage, but not a refusal', async (t) => {
  const problem = (status: number, kind: string) => (response) =>
    response
      .writeHead(status)
      .end(JSON.stringify({ type: `urn:talon:problem:${kind}`, detail: kind }));
  const run = (members: object) => (response) =>
    response.end(JSON.stringify({ id: 1, ...members }));
  const answers = [
    run({}),
    problem(503, 'unavailable'),
    (response) => response.destroy(),
    run({ endedAt: new Date(), snapshot: 'abc', documents: 2 }),
    run({}),
    problem(401, 'unauthorized'),
  ];
  const port = await listen(t, (_, response) => answers.shift()!(response));
  const talon = freshTalonWith({ TALON_URL: `http://127.0.0.1:${port}`, TALON_API_KEY: 'key' });
  t.match(await talon('backup'), { exitCode: 0, stdout: /Backup abc is saved/ });
  t.match(await talon('backup'), { exitCode: 1, stderr: /unauthorized/ });
});

await t.test('an upload of unknown outcome is not repeated, and stops the batch', async (t) => {
  let tries = 0;
  const talon = await talonAgainst(t, async (request) => {
    tries += 1;
    await buffer(request);
    request.socket.destroy();
  });
  const { exitCode, stdout } = await talon('send', 'x', 'a.pdf', 'a.pdf', '--json');
  t.same([exitCode, tries], [1, 1]);
  t.match(JSON.parse(stdout).failures, [
    { kind: 'no-answer', advice: /may be stored.*talon document list/ },
    { kind: 'not-tried' },
  ]);
});

await t.test('a file that changes while it is sent never arrives whole', async (t) => {
  // Larger than the sockets' buffers, so that the sender must wait for the reader.
  await writeFile(join(dir, 'scan.tiff'), Buffer.alloc(60_000_000));
  const arrived = Promise.withResolvers();
  const talon = await talonAgainst(t, async (request, response) => {
    // A file of this size goes by tus.
    if (request.method === 'POST')
      return void response.writeHead(201, { location: '/api/v1/uploads/1' }).end();
    await appendFile(join(dir, 'scan.tiff'), 'one more page');
    request.on('close', () => arrived.resolve(request.complete)).resume();
  });
  t.match(await talon('send', 'x', 'scan.tiff'), { exitCode: 1, stderr: /changed while/ });
  t.equal(await arrived.promise, false);
});
