import { randomBytes } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { Validator } from '@seriousme/openapi-schema-validator';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { call } from '../../support/api.ts';
import type { Stack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';

export const postWithKey = (
  stack: Stack,
  key: string,
  path: string,
  body?,
  apiKey = stack.apiKey,
) =>
  call(`${stack.publicUrl}/api/v1${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${apiKey}`, 'idempotency-key': key },
    body: Buffer.isBuffer(body) ? new Uint8Array(body) : JSON.stringify(body),
  });

export async function idempotency(t: Test, stack: Stack) {
  const { api, database } = stack;
  const post = postWithKey.bind(null, stack);
  const documents = async () => (await api.get('/documents?client=once')).body.documents.length;
  const files = async () =>
    (await readdir(stack.documentsDir, { recursive: true, withFileTypes: true })).filter((entry) =>
      entry.isFile(),
    ).length;
  const upload = '/clients/once/documents?name=act.pdf';
  const bytes = randomBytes(200_000);

  await t.test('simultaneous repeats make one thing, and all get its answer', async (t) => {
    const before = await files();
    for (const [key, path, body] of [
      ['client', '/clients', { code: 'once', name: 'Example Once' }],
      ['upload', upload, bytes],
    ] as const) {
      const answers = await Promise.all([1, 2, 3, 4, 5, 6].map(() => post(key, path, body)));
      answers.push(await post(key, path, body));
      for (const { status, body } of answers) t.same([status, body], [201, answers[0].body]);
      t.equal(answers.filter(({ headers }) => !headers.has('idempotent-replayed')).length, 1);
    }
    t.same([await documents(), await files()], [1, before + 1]);
  });

  await t.test('a used key refuses another request, and a refusal uses no key', async (t) => {
    t.equal((await post('upload', upload, randomBytes(bytes.length))).status, 422);
    t.equal((await post('upload', `${upload}x`, bytes)).status, 422);
    t.equal((await post('client', '/clients', { code: 'twice', name: 'Example' })).status, 422);
    t.equal((await post('two words', upload, bytes)).status, 400);
    t.equal((await post('refused', upload, Buffer.alloc(0))).status, 400);
    t.equal((await post('refused', upload, randomBytes(10))).status, 201);
    t.equal(await documents(), 2);
  });

  await t.test('an answer with a secret is neither stored nor made again', async (t) => {
    const { body: invited } = await post('staff', '/staff/invitations', { name: 'Example' });
    const calls: [string, object?][] = [
      ['/keys', { name: 'Example' }],
      ['/clients/once/invitations'],
      ['/invitations'],
      ['/staff/invitations', { name: 'Example' }],
      [`/staff/${invited.staff.id}/sign-in-links`],
    ];
    for (const [path, body] of calls) {
      t.equal((await post(path, path, body)).status, 201, path);
      t.match((await post(path, path, body)).body, { status: 409, type: /already-done/ });
    }
    const kept = await database.anyFirst(sql.unsafe`select answer from idempotency_keys`);
    t.equal(kept.filter(Boolean).length, 3, 'only the client and the two uploads');
  });

  await t.test('a crash between the thing and its answer leaves neither', async (t) => {
    const [before, bytes] = [await documents(), randomBytes(200_000)];
    await database.query(sql.unsafe`
      create function stall() returns trigger language plpgsql
      as 'begin perform pg_advisory_xact_lock(7); return new; end'
    `);
    await database.query(sql.unsafe`
      create trigger stall before update on idempotency_keys for each row execute function stall()
    `);
    await database.transaction(async (tx) => {
      await tx.query(sql.unsafe`select pg_advisory_xact_lock(7)`);
      const cut = post('crash', upload, bytes);
      const stalled = sql.unsafe`select from pg_locks where locktype = 'advisory' and not granted`;
      await waitFor(() => tx.exists(stalled), 'the answer to be on its way to the table');
      await stack.kill('office');
      t.equal((await cut).status, 503);
    });
    await database.query(sql.unsafe`drop function stall cascade`);
    await stack.start('office');
    t.match(await post('crash', upload, bytes), { status: 201, body: { repeated: false } });
    t.equal(await documents(), before + 1);
  });

  await t.test("a key is one caller's, and expires", async (t) => {
    const before = await documents();
    const { key } = (await api.post('/keys', { name: 'Another' })).body;
    await post('upload', upload, randomBytes(10), key);
    await database.query(sql.unsafe`update idempotency_keys set expires_at = now()`);
    await post('upload', upload, randomBytes(10));
    t.equal((await post('upload', upload, randomBytes(10))).status, 422);
    t.equal(await documents(), before + 2);
  });

  await t.test('the OpenAPI document is valid, and has the key wherever 201 is', async (t) => {
    const { body } = await api.get('/openapi.json');
    t.same(await new Validator().validate(body), { valid: true });
    // A tus upload that is begun twice is finished once, so it needs no key.
    const paths = Object.values<any>({ ...body.paths, '/uploads': {} });
    const creating = paths.filter(({ post }) => post?.responses[201]);
    t.ok(creating.length >= 8);
    for (const { post } of creating)
      t.ok(
        post.parameters.some(({ name }) => name === 'Idempotency-Key'),
        post.operationId,
      );
  });
}
