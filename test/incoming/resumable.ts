import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { connect, createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { blobPath } from '../../services/domain/store/disk/file-blobs.ts';
import { freshTalonWith } from '../cli/run-talon.ts';
import { tapForLink } from '../support/deliveries.ts';
import { hashOf, tusUpload } from '../support/incoming.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { checkKilledBot } from './in-bot.ts';

export async function checkResumable(t: Test, stack: Stack) {
  const { api, publicUrl, apiKey, database } = stack;
  const { code, chat } = await stack.boundClient();
  const endpoint = `${publicUrl}/api/v1/uploads`;
  const headers = { authorization: `Bearer ${apiKey}`, 'tus-resumable': '1.0.0' };
  const partOf = (url: string) =>
    blobPath(join(stack.documentsDir, 'uploads'), url.split('/').at(-1));
  const encoded = (metadata: object) =>
    Object.entries(metadata)
      .map(([key, value]) => `${key} ${Buffer.from(value).toString('base64')}`)
      .join();
  const create = (size: number, metadata: object) =>
    fetch(endpoint, {
      method: 'POST',
      headers: { ...headers, 'upload-length': String(size), 'upload-metadata': encoded(metadata) },
    });
  const begin = async (size: number, filename: string, more = {}) =>
    (await create(size, { client: code, filename, ...more })).headers.get('location');
  const patching = (offset: number) => ({
    ...headers,
    'upload-offset': String(offset),
    'content-type': 'application/offset+octet-stream',
  });
  const patch = (url: string, offset: number, body: Buffer) =>
    fetch(url, { method: 'PATCH', headers: patching(offset), body });
  const head = (url: string) => fetch(url, { method: 'HEAD', headers });

  async function delivered(id: string) {
    const { url } = await tapForLink(chat, `doc:${id}`);
    return hashOf(Buffer.from(await (await fetch(url, { method: 'POST' })).arrayBuffer()));
  }

  await t.test('the stock client makes a document, in pieces of any size', async (t) => {
    for (const [size, options] of [
      [1, {}],
      [131_072, { chunkSize: 65_536 }],
      [200_001, { chunkSize: 33_333 }],
      [700_000, { uploadDataDuringCreation: true }],
      [700_001, { overridePatchMethod: true }],
    ] as const) {
      const bytes = randomBytes(size);
      const metadata = { client: code, filename: `Счёт ${size}.pdf`, filetype: 'application/pdf' };
      const { answer, url } = await tusUpload(bytes, {
        endpoint,
        headers: { authorization: headers.authorization },
        metadata,
        ...options,
      });
      const id = answer.getHeader('talon-document');
      t.match((await api.get(`/documents/${id}`)).body, {
        name: metadata.filename,
        size,
        sha256: hashOf(bytes),
      });
      t.equal(await delivered(id), hashOf(bytes));
      t.equal(
        (await head(url)).headers.get('talon-document'),
        id,
        'a sender who missed the answer learns it',
      );
      t.notOk(existsSync(partOf(url)));
    }
  });

  await t.test('what can be refused is refused before a byte is sent', async (t) => {
    for (const [size, metadata, status] of [
      [5, { client: 'nobody', filename: 'a' }, 404],
      [5, { client: code }, 400],
      [5, { client: code, filename: 'a/b' }, 400],
      [5, { client: code, filename: 'a', other: '\0' }, 400],
      [0, { client: code, filename: 'a' }, 400],
      [3e9, { client: code, filename: 'a' }, 413],
    ] as const) {
      t.equal((await create(size, metadata)).status, status, JSON.stringify(metadata));
    }
    const url = await begin(5, 'short');
    t.same(
      [
        (await patch(url, 1, Buffer.from('x'))).status,
        (await patch(url, 0, Buffer.from('123456'))).status,
      ],
      [409, 413],
    );
    const { key } = (await api.post('/keys', { name: 'Other', role: 'sender' })).body;
    t.equal(
      (
        await fetch(url, {
          method: 'HEAD',
          headers: { ...headers, authorization: `Bearer ${key}` },
        })
      ).status,
      404,
    );
    t.equal((await fetch(url, { method: 'DELETE', headers })).status, 204);
    t.equal((await head(url)).status, 404);
  });

  await t.test(
    'a part is encrypted, outlives a kill, and is not held up by a connection that hangs',
    async (t) => {
      const bytes = Buffer.alloc(3_000_000, 'plain text ');
      const url = await begin(bytes.length, 'killed.bin');
      await patch(url, 0, bytes.subarray(0, 1_000_000));
      t.notMatch(await readFile(partOf(url), 'latin1'), 'plain text');
      t.notMatch(
        String(await database.anyFirst(sql.unsafe`select tail from uploads`)),
        'plain text',
      );
      await stack.kill('office');
      await stack.start('office');

      const hanging = request(url, {
        method: 'PATCH',
        headers: { ...patching(1_000_000), 'content-length': 2_000_000 },
      });
      hanging.on('error', () => {}).write(bytes.subarray(1_000_000, 2_500_000));
      const hasGrown = async () => {
        const fileId = await database.oneFirst(sql.unsafe`
          select file_id from uploads where id = ${url.split('/').at(-1)}
        `);
        return (await readFile(partOf(fileId))).length > 2_000_000;
      };
      await waitFor(hasGrown, 'more bytes, in the file with the new key');
      const offset = Number((await head(url)).headers.get('upload-offset'));
      t.ok(offset > 2_000_000);
      hanging.destroy();
      const last = await patch(url, offset, bytes.subarray(offset));
      t.equal(await delivered(last.headers.get('talon-document')), hashOf(bytes));
    },
  );

  await t.test(
    'an upload whose document failed to commit is finished by the next request, once',
    async (t) => {
      const url = await begin(3, 'late.txt');
      await database.query(
        sql.unsafe`alter table documents add constraint fails check (name <> 'late.txt')`,
      );
      t.equal((await patch(url, 0, Buffer.from('abc'))).status, 500);
      await database.query(sql.unsafe`alter table documents drop constraint fails`);
      const ids = await Promise.all(
        [head(url), head(url)].map(async (answer) => (await answer).headers.get('talon-document')),
      );
      t.same(
        (await api.get(`/documents?client=${code}&search=late`)).body.documents.map(({ id }) => [
          id,
          id,
        ]),
        [ids],
      );
    },
  );

  await t.test(
    'an upload that has all its bytes is whole, however its request ended',
    async (t) => {
      // Eight chunks are written at once, when a further byte comes. Here that is the last byte.
      const bytes = randomBytes(8 * 65_536 + 1);
      const url = await begin(bytes.length, 'unended.bin');
      const unended = request(url, { method: 'PATCH', headers: patching(0) });
      unended.on('error', () => {}).write(bytes);
      await waitFor(async () => (await readFile(partOf(url))).length > 0, 'the last byte');
      const answer = await head(url);
      unended.destroy();
      t.equal(answer.headers.get('upload-offset'), String(bytes.length));
      t.equal(await delivered(answer.headers.get('talon-document')), hashOf(bytes));
    },
  );

  await t.test('cancelling an upload whose document failed to commit sends nothing', async (t) => {
    const url = await begin(3, 'unwanted.txt');
    await database.query(
      sql.unsafe`alter table documents add constraint fails check (name <> 'unwanted.txt')`,
    );
    t.equal((await patch(url, 0, Buffer.from('abc'))).status, 500);
    await database.query(sql.unsafe`alter table documents drop constraint fails`);
    t.equal((await fetch(url, { method: 'DELETE', headers })).status, 204);
    t.same((await api.get(`/documents?client=${code}&search=unwanted`)).body.documents, []);
  });

  await t.test('an abandoned upload is swept', async (t) => {
    const url = await begin(200_000, 'left.bin');
    await patch(url, 0, randomBytes(100_000));
    t.ok(existsSync(partOf(url)));
    await database.query(sql.unsafe`update uploads set touched_at = now() - interval '25 hours'`);
    await waitFor(() => !existsSync(partOf(url)), 'the sweep');
  });

  await t.test(
    'talon send goes on after a cut, and in a later run after its own death',
    async (t) => {
      const dir = await temporaryDir(heldBy(t));
      const bytes = randomBytes(30_000_000);
      await writeFile(join(dir, 'large.bin'), bytes);
      let [passed, running] = [0, undefined];
      const cuts = [8e6, 20e6];
      const requests = { POST: 0, HEAD: 0 };
      const proxy = createServer((near) => {
        const far = connect(Number(new URL(publicUrl).port), '127.0.0.1');
        for (const socket of [near, far]) socket.on('error', () => {});
        near.pipe(far).pipe(near);
        near.on('data', (piece) => {
          const method = /^(POST|HEAD) \/api\/v1\/uploads/.exec(
            piece.toString('latin1', 0, 30),
          )?.[1];
          if (method && ++requests[method] === 1 && method === 'HEAD')
            near.end('HTTP/1.1 503 Restarting\r\nconnection: close\r\n\r\n');
          if ((passed += piece.length) < (cuts[0] ?? Infinity)) return;
          if (cuts.shift() === 20e6) running.kill('SIGKILL');
          near.destroy();
          far.end();
        });
      }).listen(0, '127.0.0.1');
      await once(proxy, 'listening');
      t.teardown(() => void proxy.close());
      const talon = freshTalonWith({
        TALON_URL: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
        TALON_API_KEY: apiKey,
        HOME: dir,
      });
      const send = () => (running = talon('--json', 'send', code, join(dir, 'large.bin')));
      t.equal((await send()).signal, 'SIGKILL');
      t.match(JSON.parse((await send()).stdout).documents, [{ sha256: hashOf(bytes) }]);
      t.equal(requests.POST, 1, 'a restarting server does not make it begin again');
      t.ok(passed < 45e6, `${passed} bytes were sent in all`);
      t.same(await database.any(sql.unsafe`select from uploads where metadata ? 'hold'`), []);
    },
  );

  await checkKilledBot(t, stack);
}
