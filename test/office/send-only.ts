import { randomBytes, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { OPERATIONS } from '../../services/office/operations/index.ts';
import { talonWith } from '../cli/run-talon.ts';
import { call, createApi } from '../support/api.ts';
import { signIn } from '../support/console.ts';
import { writeFolder } from '../support/folder.ts';
import { tusUpload } from '../support/incoming.ts';
import type { Stack } from '../support/stack.ts';
import { isProblem } from './is-problem.ts';

export async function sendOnly(t: Test, stack: Stack) {
  const { api, publicUrl } = stack;
  const { code, telegramId } = await stack.boundClient();
  const { key } = (await api.post('/keys', { name: 'Ledger', role: 'send-only', clients: [code] }))
    .body;
  const ledger = createApi(publicUrl, key);
  const headers = { authorization: `Bearer ${key}` };
  const byTus = (metadata: object) =>
    tusUpload(Buffer.from('resumed'), {
      endpoint: `${publicUrl}/api/v1/uploads`,
      headers,
      retryDelays: null,
      metadata: { client: code, filename: 'resumed.pdf', ...metadata },
    });
  const found = async (query: string) =>
    (await api.get(`/documents?${query}`)).body.documents.map(({ id }) => id);

  await t.test(
    'every call but four is forbidden to it, and no member can have its role',
    async (t) => {
      const allowed = [];
      for (const { id, method, path } of OPERATIONS) {
        const url = `${publicUrl}/api/v1${path.replaceAll(/{\w+}/g, randomUUID())}`;
        if ((await call(url, { method, headers })).status !== 403) allowed.push(id);
      }
      t.same(allowed.sort(), ['addDocument', 'closeSending', 'openSending', 'reopenSending']);
      t.equal((await api.post('/staff/invitations', { name: 'A', role: 'send-only' })).status, 400);
      await api.post('/clients', { code: 'beyond', name: 'Example' });
      isProblem(t, await ledger.upload('beyond', 'a.pdf', 'a'), 404, 'unknown-client', /beyond/);
    },
  );

  await t.test('what others have sent changes none of its answers', async (t) => {
    const staffs = (await api.upload(code, 'act.pdf', 'by staff', { accounts: telegramId })).body;
    const loose = (await api.upload(code, 'bill.pdf.sig', 'by staff')).body;
    const plain = {
      sending: null,
      repeated: false,
      namesake: null,
      signs: null,
      signatures: [],
      accounts: null,
    };
    for (const [name, bytes] of [
      ['act.pdf.sig', 'signature'],
      ['act.pdf', 'by staff'],
      ['bill.pdf', 'a bill'],
    ]) {
      const { body } = await ledger.upload(code, name, bytes, { changed: 'hold' });
      t.hasStrict(body, plain, name);
      t.notMatch(JSON.stringify(body), new RegExp(`${staffs.id}|${loose.id}`));
    }
    for (const id of [staffs.id, randomUUID()]) {
      isProblem(
        t,
        await ledger.upload(code, 'x.sig', 'x', { signs: id }),
        409,
        'not-signable',
        /no such/,
      );
      t.equal((await ledger.upload(code, 'x.pdf', 'x', { replaces: id })).status, 403);
    }
    t.equal((await ledger.upload(code, 'x.pdf', 'x', { accounts: telegramId })).status, 403);
    await t.rejects(byTus({ replaces: staffs.id }), /403/);
  });

  await t.test('a repeat is the same document, without what staff have done to it', async (t) => {
    const { id } = (await ledger.upload(code, 'own.pdf', 'own')).body;
    await api.post(`/documents/${id}/accounts`, { accounts: [telegramId] });
    t.equal((await api.upload(code, 'own.pdf.sig', 'by staff')).body.signs, id);
    const { body } = await ledger.upload(code, 'own.pdf', 'own');
    t.has(body, { id, repeated: true, accounts: null });
    t.same(body.signatures, []);
    t.same((await api.get(`/documents/${id}`)).body.accounts, [telegramId]);

    const signature = (await ledger.upload(code, 'kept.pdf.sig', 'signature')).body.id;
    await api.post(`/documents/${signature}/accounts`, { accounts: [telegramId] });
    const signs = (await ledger.upload(code, 'kept.pdf', 'kept')).body.id;
    await ledger.upload(code, 'kept.pdf.sig', 'signature', { signs });
    t.has((await api.get(`/documents/${signature}`)).body, { signs: null, accounts: [telegramId] });
    await api.post(`/documents/${signature}/accounts`, { accounts: null });
    t.has((await ledger.upload(code, 'kept.pdf.sig', 'signature', { signs })).body, { signs });
  });

  await t.test('it reaches its own sendings, and counts its own files in them', async (t) => {
    const others = (await api.post(`/clients/${code}/sendings`, { title: 'Private' })).body.id;
    for (const answer of [
      await ledger.post(`/sendings/${others}/close`),
      await ledger.post(`/sendings/${others}/open`),
      await ledger.upload(code, 'in.pdf', 'in', { sending: others }),
    ]) {
      isProblem(t, answer, 404, 'unknown-sending', /sending/);
    }
    t.equal((await api.get(`/sendings/${others}`)).body.state, 'open');

    const sending = (await ledger.post(`/clients/${code}/sendings`, { title: 'May' })).body.id;
    t.has((await ledger.upload(code, 'in.pdf', 'in', { sending })).body, { sending });
    await api.upload(code, 'beside.pdf', 'beside', { sending });
    t.has((await api.upload(code, 'in.pdf.sig', 'by staff')).body, { sending });
    const held = await stack.database.anyFirst(sql.unsafe`
      select name from unannounced u join documents d on d.id = u.document_id
      where u.sending_id = ${sending} order by name
    `);
    t.same(held, ['beside.pdf', 'in.pdf'], 'it cannot hold back what only follows its file');
    await api.post(`/sendings/${sending}/words`, { title: 'By staff', note: 'By staff' });
    t.hasStrict((await ledger.post(`/sendings/${sending}/close`)).body, {
      title: null,
      note: null,
      state: 'closed',
      documents: 1,
    });
  });

  await t.test('it sends by tus and by talon, with a reference', async (t) => {
    const { answer } = await byTus({ reference: 'Счёт 7' });
    t.same(await found('reference=Счёт 7'), [answer.getHeader('Talon-Document')]);

    const files = { 'small.pdf': 'small', 'large.pdf': randomBytes(9 * 2 ** 20) };
    const folder = await writeFolder(join(stack.dir, 'ledger'), files);
    const as = (TALON_API_KEY: string) =>
      talonWith({ TALON_URL: publicUrl, TALON_API_KEY, HOME: folder }, folder);
    const sent = await as(key)(
      'send',
      code,
      ...Object.keys(files),
      '--title',
      'June',
      '--reference',
      'R-2',
    );
    t.has(sent, { exitCode: 0, stderr: '' });
    const { stdout } = await as(stack.apiKey)('document', 'list', '--reference', 'R-2', '--json');
    t.same(
      JSON.parse(stdout).documents.map(({ name }) => name),
      ['large.pdf', 'small.pdf'],
    );
  });

  await t.test(
    'a reference is shared, inherited and found, and never changed by a repeat',
    async (t) => {
      const send = (name: string, query = {}) => api.upload(code, name, name, query);
      const first = (await send('first.pdf')).body.id;
      t.has((await send('first.pdf', { reference: 'INV/42' })).body, {
        id: first,
        reference: 'INV/42',
      });
      t.has((await send('first.pdf')).body, { id: first, reference: 'INV/42' });
      isProblem(
        t,
        await send('first.pdf', { reference: 'INV/43' }),
        409,
        'other-reference',
        /another/,
      );
      const second = (await send('second.pdf', { reference: 'INV/42' })).body.id;
      const corrected = (await send('third.pdf', { replaces: second })).body.id;

      t.same(await found('reference=INV/42'), [corrected, second, first]);
      t.same(await found('reference=inv/42'), []);
      t.same(await found('search=inv/42'), [corrected, second, first]);
      const copy = (await send('fourth.pdf')).body.id;
      t.has((await send('fourth.pdf', { replaces: corrected })).body, {
        id: copy,
        reference: 'INV/42',
      });
      t.equal((await send('bad.pdf', { reference: 'a\nb' })).status, 400);
      t.match((await (await signIn(stack, 'viewer')).get(`/documents/${first}`)).body, 'INV/42');
    },
  );
}
