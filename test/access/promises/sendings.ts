import { sql } from 'slonik';
import type { Test } from 'tap';
import { readInbox } from '../../../services/domain/documents/inbox.ts';
import { issueLink } from '../../../services/domain/links/issuing/issue-link.ts';
import { readAccountSendings } from '../../../services/domain/sendings/account-sendings.ts';
import { announceAbandoned } from '../../../services/domain/sendings/open-sendings.ts';
import { shippedTerms } from '../../support/deliveries.ts';
import { fileOf } from '../office.ts';
import type { Scene } from './scene.ts';

export async function sendings(t: Test, scene: Scene) {
  const { host, send, owner, database } = scene;
  const open = async (code: string, body = {}) =>
    (await host('openSending', { params: { code }, body })).id;
  const close = (id: string) => host('closeSending', { params: { id } });
  const stateOf = async (id: string) => (await host('getSending', { params: { id } })).state;
  /** The names in each commit that owed notices. */
  const owed = (clientId: string) =>
    owner.anyFirst(sql.unsafe`
      select string_agg(name, ' ' order by name) from notices n join documents d on d.id = document_id
      where d.client_id = ${clientId} and n.kind = 'document'
      group by n.created_at order by n.created_at
    `);
  const lapse = (id: string) =>
    owner.query(sql.unsafe`update sendings set open_until = now() where id = ${id}`);
  const announce = () => announceAbandoned(database, new AbortController().signal);
  async function bound() {
    const client = await scene.client();
    return { ...client, person: await scene.bind(client.code) };
  }

  await t.test('notices wait for the closing, and are owed once', async (t) => {
    const { id, code, person } = await bound();
    const sending = await open(code, { title: 'November', note: 'Pay\r\nby the 28th' });
    const accounts = [person.telegramId];
    const first = await send(code, { name: 'a', sending });
    await host('chooseAccounts', { params: { id: first.id }, body: { accounts } });
    await host('chooseAccounts', { params: { id: first.id }, body: { accounts: null } });
    await scene.bind(code).then((late) => scene.unbind(code, late));
    await send(code, { name: 'b', sending });
    await host('recallDocument', { params: { id: (await send(code, { name: 'c', sending })).id } });
    await announce();
    t.same(await owed(id), []);
    t.has(await close(sending), { state: 'closed', documents: 2, note: 'Pay\nby the 28th' });
    await close(sending);
    t.has(await send(code, { name: 'late', sending }), { sending });
    t.same(await owed(id), ['a b', 'late']);
  });

  await t.test('the files of a sender who died are announced, and it may go on', async (t) => {
    const { id, code } = await bound();
    const sending = await open(code);
    for (const name of ['a', 'b']) await send(code, { name, sending });
    await lapse(sending);
    await Promise.all([announce(), announce()]);
    t.equal(await stateOf(sending), 'abandoned');
    for (const name of ['c', 'd']) await send(code, { name, sending });
    t.equal(await stateOf(sending), 'open');
    await close(sending);
    t.same(await owed(id), ['a b', 'c d']);
  });

  await t.test('a sending stays open while bytes keep coming', async (t) => {
    const { code } = await bound();
    const sending = await open(code);
    const states: string[] = [];
    const { now } = Date;
    t.teardown(() => void (Date.now = now));
    async function* chunks() {
      yield Buffer.from('slow');
      await lapse(sending);
      Date.now = () => now() + 60_000;
      yield Buffer.from('ly');
      states.push(await stateOf(sending));
    }
    const file = { chunks: chunks(), declaredBytes: 6 };
    await host('addDocument', { params: { code }, query: { name: 'a', sending }, file });
    t.same(states, ['open']);
  });

  await t.test('a sender who starts again ends with one sending and one notice', async (t) => {
    const { id, code } = await bound();
    const put = (name: string, sending: string) =>
      host('addDocument', { params: { code }, query: { name, sending }, file: fileOf(name) });
    const [cut, again] = [await open(code, { title: 'Novmber' }), await open(code)];
    await put('a', cut);
    t.has(await put('a', again), { repeated: true, sending: again });
    await put('b', again);
    await close(again);
    await close(cut);
    t.has(await put('a', await open(code)), { sending: again }, 'an announced one stays');
    t.same(await owed(id), ['a b']);
  });

  await t.test('a file that is sent again stays in the sending that its link names', async (t) => {
    const { id, code, person } = await bound();
    const put = (sending: string) =>
      host('addDocument', { params: { code }, query: { name: 'a', sending }, file: fileOf('a') });
    const [cut, again] = [await open(code), await open(code)];
    await put(cut);
    const issuance = await issueLink(owner, {
      accountId: await person.idOf(),
      sendingId: cut,
      locale: { language: 'en', timeZone: 'UTC' },
      requestKey: cut,
      terms: shippedTerms(),
    });
    t.equal(issuance.kind, 'issued');
    t.has(await put(again), { repeated: true, sending: cut });
    await close(again);
    t.same(await owed(id), ['a']);
  });

  await t.test('a correction and a signature join their file, unless titled anew', async (t) => {
    const { id, code } = await bound();
    const november = await open(code, { title: 'November' });
    const act = await send(code, { name: 'act.pdf', sending: november });
    await close(november);
    const sending = await open(code);
    const mended = await send(code, { name: 'act.pdf', replaces: act.id, sending });
    const signature = await send(code, { name: 'act.pdf.sig', sending });
    t.same([mended.sending, signature.sending], [november, november]);
    await close(sending);
    t.same(await owed(id), ['act.pdf', 'act.pdf act.pdf.sig']);
    t.has((await host('listSendings', { query: { client: code } })).sendings, { length: 1 });
    const titled = await open(code, { title: 'Amended return' });
    t.has(await send(code, { replaces: mended.id, sending: titled }), { sending: titled });
  });

  await t.test('posts share a sending until its notice is taken', async (t) => {
    const { code } = await bound();
    const [a, b] = [await send(code, { name: 'a' }), await send(code, { name: 'b' })];
    await owner.query(sql.unsafe`
      update notices set due_at = now() + interval '20 s' where document_id = ${a.id}
    `);
    t.equal(b.sending, a.sending);
    t.not((await send(code, { name: 'c' })).sending, a.sending);
  });

  await t.test('a post does not join a sending that has been given a title', async (t) => {
    const { code } = await bound();
    const { sending } = await send(code, { name: 'a' });
    await host('rewordSending', { params: { id: sending }, body: { title: 'Dismissals' } });
    t.not((await send(code, { name: 'b' })).sending, sending);
  });

  await t.test('with nobody to tell, a gap of a minute parts two sendings', async (t) => {
    const { code } = await scene.client();
    const [a, b] = [await send(code, { name: 'a' }), await send(code, { name: 'b' })];
    await owner.query(
      sql.unsafe`update sendings set gathers_until = now() where id = ${a.sending}`,
    );
    t.equal(b.sending, a.sending);
    t.not((await send(code, { name: 'c' })).sending, a.sending);
  });

  await t.test('only an account that may have a document reads the title', async (t) => {
    const { code, person: director } = await bound();
    const [keeper, stranger] = [await scene.bind(code), (await bound()).person];
    const sending = await open(code, { title: 'Dismissals' });
    const { id } = await send(code, { sending, accounts: String(director.telegramId) });
    async function seenBy(person) {
      const accountId = await person.idOf();
      return [
        await readAccountSendings(owner, accountId, [sending]),
        (await readInbox(owner, { accountId, query: 'dismiss' })).groups,
        (await readInbox(owner, { accountId, sendingId: sending })).groups,
      ].flat().length;
    }
    t.same(await Promise.all([director, keeper, stranger].map(seenBy)), [3, 0, 0]);
    t.has((await host('listDocuments', { query: { search: 'dismiss' } })).documents, [{ id }]);
    await host('recallDocument', { params: { id } });
    t.equal(await seenBy(director), 0);
  });

  await t.test('a file cannot enter the sending of another client', async (t) => {
    const [one, other] = [await scene.client(), await scene.client()];
    t.same(await send(one.code, { sending: await open(other.code) }), {
      refused: 'unknown-sending',
    });
  });

  await t.test('an erasure takes titles and notes, of open sendings too', async (t) => {
    const { id, code } = await bound();
    await send(code, { sending: await open(code, { title: 'Biopsy' }) });
    await host('eraseClient', { params: { code }, body: { confirm: code } });
    t.notOk(await owner.exists(sql.unsafe`select from sendings where client_id = ${id}`));
  });
}
