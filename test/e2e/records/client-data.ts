import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { archiveName } from '../../../services/domain/documents/archive-name.ts';
import { talonWith } from '../../cli/run-talon.ts';
import { call, createApi } from '../../support/api.ts';
import { signIn } from '../../support/console.ts';
import { addDocument, tapForLink } from '../../support/deliveries.ts';
import type { Stack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';
import { postWithKey } from './idempotency.ts';

export async function clientData(t: Test, stack: Stack) {
  const { api, database } = stack;
  const talon = talonWith({ TALON_URL: stack.publicUrl, TALON_API_KEY: stack.apiKey }, stack.dir);
  const client = { code: 'quokka-77', name: 'Quokka Holdings' };
  const { id } = (await postWithKey(stack, 'erased', '/clients', client)).body;
  const neighbour = await stack.boundClient();
  const own = stack.chat(6_123_456_789);
  for (const chat of [own, neighbour.chat]) {
    await chat.send(`/start ${(await api.post('/clients/quokka-77/invitations')).body.code}`);
  }
  const first = await addDocument(stack, client.code, 700_000, 'quokka: "акт".pdf');
  const namesake = await addDocument(stack, client.code, 10, first.name);
  const mistake = await addDocument(stack, client.code, 10, 'quokka-mistake.pdf');
  await api.post(`/documents/${mistake.id}/recall`);
  const kept = await addDocument(stack, neighbour.code);
  const { url } = await tapForLink(own, `doc:${first.id}`);
  await call(url, { method: 'POST', headers: { 'user-agent': 'QuokkaBrowser' } });
  await first.journalled('sent');
  await api.post(`/clients/${client.code}/calls`, { note: 'The quokka is away' });

  await t.test('an export unpacks to the documents, accounts and journal', async (t) => {
    t.equal((await talon('client', 'export', client.code)).exitCode, 0);
    const dir = join(stack.dir, 'unpacked');
    await execa('python3', ['-m', 'zipfile', '-e', join(stack.dir, 'quokka-77.zip'), dir]);
    const json = async (name: string) => JSON.parse(await readFile(join(dir, name), 'utf8'));
    const [recalled, ...records] = await json('documents.json');
    t.has(recalled, { id: mistake.id, file: null, omitted: 'recalled' });
    t.equal(records[0].file, 'documents/0002 quokka_ _акт_.pdf');
    for (const [index, { bytes }] of [namesake, first].entries()) {
      t.ok(bytes.equals(await readFile(join(dir, records[index].file))));
    }
    t.equal((await json('accounts.json')).length, 2);
    t.has(await json('calls.json'), [{ note: 'The quokka is away' }]);
    const types = (await json('journal.json')).map(({ type }) => type);
    t.ok(['sent', 'client-exported'].every((type) => types.includes(type)));
    t.match((await talon('client', 'export', client.code)).stderr, /exists already/);

    t.equal(archiveName(1, 'CON.'), '0001 CON_');
    t.match(archiveName(1, `${'я'.repeat(125)}.pdf`), /^0001 я{95}\.pdf$/);
  });

  await t.test('only an admin erases, and only with the code', async (t) => {
    const { key } = (await api.post('/keys', { name: 'Sender' })).body;
    for (const path of ['export', 'erasure']) {
      const { status } = await createApi(stack.publicUrl, key).post(`/clients/quokka-77/${path}`);
      t.equal(status, 403);
    }
    const admin = await signIn(stack);
    t.match((await admin.post('/clients/quokka-77/export')).body, /^PK/);
    const refused = await admin.post('/clients/quokka-77/erasure', { confirm: 'quokka-7' });
    t.match(refused, { status: 400, body: /nothing was erased/ });
    t.equal((await api.get('/clients/quokka-77')).status, 200);
  });

  await t.test(
    'after an erasure no table names the client, and the journal is whole',
    async (t) => {
      const file = { path: 'quokka-77/quokka.pdf', size: 1, sha256: 'a'.repeat(64) };
      const batch = await postWithKey(stack, 'batch', '/batches', {
        name: 'For quokka',
        files: [file],
      });
      t.equal(batch.status, 201);
      const dump = async () => (await execa('pg_dump', [stack.postgresUrl])).stdout;
      const traces = /.*(quokka|6123456789).*/gi;
      const spine = sql.unsafe`select id, type, at, document_id, account_id from events order by id`;
      const [before, path] = [await database.any(spine), await first.path()];
      t.match(await dump(), /QuokkaBrowser/);

      const erased = await talon('client', 'erase', client.code, '--confirm', client.code);
      t.match(erased.stdout, 'Documents: 3, accounts: 1');
      t.equal((await dump()).match(traces), null);
      t.same((await database.any(spine)).slice(0, before.length), before);
      const addressed = sql.unsafe`select type from events where client_id = ${id} and address is not null`;
      t.same(await database.anyFirst(addressed), ['client-erased']);
      t.equal((await api.get('/journal')).status, 200);
      await waitFor(async () => !existsSync(path), 'the file to go');

      t.equal((await call(url)).status, 404);
      t.equal(
        (await postWithKey(stack, 'erased', '/clients', client)).status,
        409,
        'a late repeat',
      );
      await t.resolves(tapForLink(neighbour.chat, `doc:${kept.id}`), 'the shared account goes on');
    },
  );
}
