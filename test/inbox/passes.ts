import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { rolePasswords } from '../../infra/stack/postgres.ts';
import { openPass } from '../../services/domain/passes/open-pass.ts';
import { createApi, postJson } from '../support/api.ts';
import { heldBy } from '../support/lifetime.ts';
import { openPool } from '../support/postgres.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { createInboxVisitor, postPin, signInByPass } from '../support/web-inbox.ts';

const otherPin = (pin: string, step = 1) => String((Number(pin) + step) % 1e6).padStart(6, '0');
const numberOf = ({ url }) => url.split('/').at(-1).replaceAll('-', '');

export async function checkPasses(t: Test, stack: Stack) {
  const { publicUrl, api, database } = stack;
  const journalOf = async (code: string) => (await api.get(`/journal?client=${code}`)).body.events;
  const stageOf = async (code: string) =>
    (await api.get(`/board?client=${code}`)).body.documents[0].stage;

  /** A client whose only way in is a pass, with one document. */
  async function clientWithPass(maker = api) {
    const code = randomUUID();
    await api.post('/clients', { code, name: 'Quiet Clinic' });
    const document = (await api.upload(code, 'Blood test.pdf', 'bytes')).body;
    const { status, body: pass } = await maker.post(`/clients/${code}/passes`, { name: 'Courier' });
    if (status !== 201) throw new Error(JSON.stringify(pass));
    return { code, document, pass };
  }

  await t.test('a pass shows nothing before its PIN, however that is typed', async (t) => {
    const { pass, code } = await clientWithPass();
    t.match(pass, { url: /\/my\/pass\/\d{4}(-\d{4}){4}$/, pin: /^\d{6}$/, state: 'live' });
    const visitor = createInboxVisitor(publicUrl);
    const asking = await visitor.open(pass.url);
    const empty = await postPin(pass.url, ' ');
    const wrong = await postPin(pass.url, otherPin(pass.pin));
    t.same([asking.status, empty.status, wrong.status], [200, 400, 403]);
    t.match(wrong.text, '4 tries are left');
    for (const { text, headers } of [asking, empty, wrong]) {
      t.notMatch(text, /Quiet Clinic|Blood test|Courier/);
      t.notOk(headers['set-cookie']);
    }

    const [first, second] = [pass.pin.slice(0, 3), pass.pin.slice(3)];
    for (const typed of [
      pass.pin,
      ` ${first} ${second} `,
      `${first}-${second}`,
      `${first}\u00a0– ${second}`,
    ]) {
      t.match(await postPin(pass.url, typed), { status: 303, headers: { location: '/my' } });
    }
    const elsewhere = { origin: 'https://elsewhere.example' };
    t.equal((await visitor.submit(asking.form('Open'), { pin: pass.pin }, elsewhere)).status, 403);

    const dictated = (await visitor.open()).form('Open my documents');
    const number = numberOf(pass).replace(/..../g, '$& ');
    const mistyped = await visitor.submit(dictated, { number: number.slice(1), pin: pass.pin });
    t.match(mistyped, { status: 404, text: `value="${number.slice(1)}"` });
    t.equal((await visitor.submit(dictated, { number, pin: pass.pin })).status, 303);
    t.match((await visitor.open()).text, 'Blood test.pdf');
    t.match((await api.get(`/clients/${code}/passes`)).body.passes, [
      { id: pass.id, triesLeft: 4, openedAt: String, url: undefined, pin: undefined },
    ]);
    for (const odd of ['1', '%ff', '%25', 'я', '0000-0000-0000-0000-0000']) {
      t.equal((await visitor.open(`/my/pass/${odd}`)).status, 404, odd);
    }
  });

  await t.test('of wrong PINs that come at once over several pools, five are judged', async (t) => {
    const { pass, code } = await clientWithPass();
    const holder = await signInByPass(pass);
    t.equal(await stageOf(code), 'waiting');
    const url = new URL(stack.postgresUrl);
    [url.username, url.password] = ['talon_inbox', rolePasswords(stack.secrets).talon_inbox];
    const secondInbox = await openPool(url.href, heldBy(t));
    const opening = {
      policy: { idle: 1, longest: 1 },
      requester: { address: null, userAgent: null },
    };
    await Promise.all(
      Array.from({ length: 20 }, (_, index) => otherPin(pass.pin, index + 1)).flatMap((pin) => [
        postPin(pass.url, pin),
        openPass(secondInbox, { number: numberOf(pass), pin }, opening),
      ]),
    );
    t.match(await postPin(pass.url, pass.pin), { status: 410, text: 'This pass is locked' });
    t.notOk(await holder.isSignedIn());
    t.equal((await api.get(`/passes/${pass.id}`)).body.state, 'locked');

    await waitFor(async () => (await stageOf(code)) === 'no-account', 'the board to drop the pass');
    const events = (await journalOf(code)).filter(({ account }) => account === pass.account);
    t.same(
      events.map(({ type, reason }) => reason ?? type),
      ['pass-made', 'inbox-opened', ...Array(4).fill('pin-refused'), 'pass-locked', 'pass-locked'],
    );
    t.equal(
      (await api.get(`/passes/${pass.id}`)).body.state,
      'locked',
      'and it stays so for staff',
    );
  });

  await t.test('an expired pass ends at once, and leaves invitations alone', async (t) => {
    const { pass, code } = await clientWithPass();
    const holder = await signInByPass(pass);
    await api.post(`/clients/${code}/invitations`);
    // So that the office, which unbinds dead passes, cannot be what refuses this one.
    await database.connect(async (connection) => {
      await connection.query(sql.unsafe`select pg_advisory_lock(hashtext('talon access'))`);
      await database.query(sql.unsafe`update passes set expires_at = now() where id = ${pass.id}`);
      t.notOk(await holder.isSignedIn());
      t.match(await postPin(pass.url, pass.pin), { status: 410, text: 'has expired' });
      await connection.query(sql.unsafe`select pg_advisory_unlock_all()`);
    });
    await waitFor(async () => (await stageOf(code)) === 'no-account', 'the board to drop the pass');
    t.match((await journalOf(code)).at(-1), { type: 'unbound', reason: 'pass-expired' });
    t.equal((await api.get(`/passes/${pass.id}`)).body.state, 'expired');
    t.equal((await api.get(`/clients/${code}/invitations`)).body.invitations.length, 1);
  });

  await t.test('a pass ends if it is cancelled or unbound, or its maker goes', async (t) => {
    const endings = {
      'pass-cancelled': ({ pass }) => api.delete(`/passes/${pass.id}`),
      unbound: ({ pass, code }) => api.delete(`/clients/${code}/accounts/${pass.account}`),
      'maker-left': ({ key }) => api.delete(`/keys/${key.id}`),
    };
    for (const [why, end] of Object.entries(endings)) {
      const key = (await api.post('/keys', { name: why, role: 'sender' })).body;
      const { pass, code } = await clientWithPass(createApi(publicUrl, key.key));
      const holder = await signInByPass(pass);
      t.ok((await end({ pass, code, key })).status < 300);
      t.notOk(await holder.isSignedIn(), why);
      t.match(await postPin(pass.url, pass.pin), { status: 410, text: 'was cancelled' });
      t.equal((await api.delete(`/passes/${pass.id}`)).status, 204);
      const ends = (await journalOf(code)).filter(({ type }) => type === 'unbound');
      t.same(
        ends.map(({ type, reason }) => reason ?? type),
        [why],
      );
      t.equal(await stageOf(code), 'no-account');
    }
  });

  await t.test('a pass sees only what is for it, and is owed no notice', async (t) => {
    const { code, telegramId } = await stack.boundClient();
    const pass = (await api.post(`/clients/${code}/passes`)).body;
    await api.upload(code, 'For everybody.pdf', 'a');
    await api.upload(code, 'For the director.pdf', 'b', { accounts: String(telegramId) });
    await api.upload(code, 'For the courier.pdf', 'c', { accounts: String(pass.account) });
    const { text } = await (await signInByPass(pass)).open();
    t.same(text.match(/For [a-z ]+(?=\.pdf)/g)!.sort(), ['For everybody', 'For the courier']);
    t.notOk(await database.exists(sql.unsafe`select from notices join passes using (account_id)`));
  });

  await t.test('no row, log or stored answer has an address or a PIN', async (t) => {
    const { code } = await clientWithPass();
    const headers = { authorization: `Bearer ${stack.apiKey}`, 'idempotency-key': randomUUID() };
    const pass = (await postJson(`${publicUrl}/api/v1/clients/${code}/passes`, {}, headers)).body;
    const scanner = { 'user-agent': `Scanner (${pass.url})` };
    await postPin(pass.url, otherPin(pass.pin), scanner);
    await postPin(pass.url, pass.pin, scanner);
    const { chat } = await stack.boundClient();
    t.match((await chat.send(pass.url)).messages.at(-1).text, 'do not pass it on');

    const rows = await database.oneFirst(sql.unsafe`
      select string_agg(query_to_xml(format('table %I', tablename), false, false, '')::text, '')
      from pg_tables where schemaname = 'public'
    `);
    const names = ['nginx', 'inbox', 'office', 'bot', 'postgres'];
    const kept = rows + (await Promise.all(names.map(stack.logs))).join('');
    t.match(kept, /Scanner \(.*…[^]*"route":"inbox"/);
    t.notOk(kept.replaceAll('-', '').includes(numberOf(pass)));
    t.notOk(new RegExp(`(>|["=] ?)${pass.pin}(<|"|$)`, 'm').test(kept));

    await api.post(`/clients/${code}/erasure`, { confirm: code });
    t.equal((await postPin(pass.url, pass.pin)).status, 404, 'an erasure takes the pass too');
  });

  await t.test('an erasure takes the name on a pass that has ended', async (t) => {
    const { code, pass } = await clientWithPass();
    await api.delete(`/passes/${pass.id}`);
    await api.post(`/clients/${code}/erasure`, { confirm: code });
    t.equal(
      await database.oneFirst(sql.unsafe`select name from accounts where number = ${pass.account}`),
      null,
    );
  });
}
