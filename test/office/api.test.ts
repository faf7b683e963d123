import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import t from 'tap';
import { z } from 'zod';
import { hashSecret } from '../../services/platform/secrets.ts';
import { call, createApi } from '../support/api.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { isProblem } from './is-problem.ts';
import { sendOnly } from './send-only.ts';
import { subscriptions } from './subscriptions.ts';

const stack = await startStack(t);
const { api, database } = stack;
const root = `${stack.publicUrl}/api/v1`;
const headers = { authorization: `Bearer ${stack.apiKey}` };
const journal = async (query: string) =>
  (await api.get(`/journal?limit=1000&${query}`)).body.events;
const linkStates = async (id: string) =>
  (await api.get(`/documents/${id}/links`)).body.links.map((link) => link.state);

async function newKey(role: string) {
  const { body } = await api.post('/keys', { name: `a ${role}`, role });
  return { ...body, api: createApi(stack.publicUrl, body.key) };
}

async function tapDocument(chat, id: string) {
  await chat.tap((await chat.messages()).at(-1).message_id, `doc:${id}`);
}

await t.test('a code keeps its zeros, and is one client in any letter case', async (t) => {
  for (const code of ['007', '7', 'Ромашка-1']) {
    t.match(await api.post('/clients', { code, name: 'Example' }), { status: 201, body: { code } });
  }
  t.equal((await api.get('/clients/007')).body.code, '007');
  t.equal((await api.get('/clients/рОМАШКА-1')).body.code, 'Ромашка-1');
  const again = await api.post('/clients', { code: 'РОМАШКА-1', name: 'Other' });
  isProblem(t, again, 409, 'code-taken', /"Ромашка-1" already belongs to Example/);
  const add = () => api.post('/clients', { code: 'race', name: 'Example' });
  const statuses = (await Promise.all([add(), add(), add()])).map(({ status }) => status);
  t.same(statuses.sort(), [201, 409, 409]);
  t.equal((await journal('client=race')).length, 1);
});

await t.test('every bad request gets a problem that names the cause', async (t) => {
  const post = (body) => call(`${root}/clients`, { method: 'POST', headers, body });
  const invalid = (answer, detail) => isProblem(t, answer, 400, 'invalid-request', detail);
  isProblem(t, await api.get('/nothing'), 404, 'unknown-route', /openapi/);
  const wrongMethod = await api.delete('/clients');
  isProblem(t, wrongMethod, 405, 'wrong-method', /not DELETE/);
  t.same(wrongMethod.headers.get('allow').split(', ').sort(), ['GET', 'HEAD', 'POST']);
  isProblem(t, await post('{"code":'), 400, 'malformed-json', /Expected JSON/);
  isProblem(t, await post(Buffer.from('"\xc0"', 'latin1')), 400, 'malformed-json', /UTF-8/);
  isProblem(t, await post(' '.repeat(5_000_000)), 413, 'too-large', /65536 bytes/);
  invalid(await post('{"code":7,"nmae":"x"}'), /leading zeros.*name: is required.*nmae: no such/);
  invalid(await post('{"code":"a/b","name":"\\u0000"}'), /code: expected.*name: holds the control/);
  invalid(await post('{"code":"a","name":"\\ud800"}'), /name: is not valid UTF-8/);
  invalid(await post('['.repeat(30_000) + ']'.repeat(30_000)), /levels of nesting/);
  invalid(await post('[[]]'), /expected object/);
  invalid(await api.get('/journal?documnet=1'), /documnet: no such key/);
  invalid(await api.get(`/journal?after=${'9'.repeat(30)}&limit=0`), /after: .*limit: /);
  isProblem(t, await api.get('/clients/nobody'), 404, 'unknown-client', /"nobody"/);
  isProblem(t, await api.get('/clients/%E0'), 404, 'unknown-route', /code: expected/);
  isProblem(t, await api.get('/documents/1/links'), 404, 'unknown-route', /UUID/);
  isProblem(t, await api.post(`/documents/${randomUUID()}/recall`), 404, 'unknown-document', /id/);
  t.equal((await post('\ufeff{"code":" bom ","name":"Saved by Notepad"}')).body.code, 'bom');
});

await t.test(
  'a call without a key is told how to send one, and answers fit the description',
  async (t) => {
    const { body: description } = await call(`${root}/openapi.json`);
    const bare = await call(`${root}/clients`);
    isProblem(t, bare, 401, 'unauthorized', /Authorization: Bearer/);
    t.equal(bare.headers.get('www-authenticate'), 'Bearer');

    const { schema } =
      description.paths['/documents'].get.responses[200].content['application/json'];
    await api.upload('007', 'described.pdf', 'x');
    t.ok(z.fromJSONSchema(schema).safeParse((await api.get('/documents')).body).success);
    t.notOk(z.fromJSONSchema(schema).safeParse({ documents: [{}], next: null }).success);
  },
);

await t.test('a key is stored hashed, ends when revoked, and the last admin stays', async (t) => {
  const admin = await newKey('admin');
  const row = await database.one(sql.unsafe`select * from api_keys where id = ${admin.id}`);
  t.equal(row.keyHash.toString('hex'), hashSecret(admin.key));
  t.notMatch(JSON.stringify([row, await journal(''), (await api.get('/keys')).body]), admin.key);
  t.equal((await admin.api.get('/keys')).status, 200);
  for (const time of ['first', 'second']) {
    t.equal((await api.delete(`/keys/${admin.id.toUpperCase()}`)).status, 204, time);
  }
  isProblem(t, await admin.api.get('/keys'), 401, 'unauthorized', /revoked/);
  t.equal((await journal('type=key-revoked')).filter((e) => e.keyId === admin.id).length, 1);
  const [first] = (await api.get('/keys')).body.keys;
  isProblem(t, await api.delete(`/keys/${first.id}`), 409, 'last-admin-key', /another/);
});

await t.test('pages hold everything once, and the last has no next', async (t) => {
  for (const name of ['a', 'b', 'c']) {
    await api.upload('7', `${name}.txt`, name);
    await api.post('/staff/invitations', { name: `Clerk ${name}` });
    await newKey('viewer');
    const { code } = (await api.post('/clients/7/invitations')).body;
    await stack.chat(name.charCodeAt(0)).send(`/start ${code}`);
  }
  const lists = {
    clients: '/clients?',
    documents: '/documents?client=7&',
    accounts: '/clients/7/accounts?',
    staff: '/staff?',
    keys: '/keys?',
    events: '/journal?type=invited&',
  };
  for (const [member, path] of Object.entries(lists)) {
    const whole = (await api.get(path)).body;
    const pages = [];
    for (let after = ''; after !== null;) {
      const { body } = await api.get(`${path}limit=1&after=${after}`);
      pages.push(body[member]);
      after = body.next;
    }
    t.ok(pages.length >= 3, member);
    t.strictSame(
      pages,
      whole[member].map((item) => [item]),
    );
  }
  const { documents } = (await api.get(lists.documents)).body;
  t.same(
    documents.map(({ name }) => name),
    ['c.txt', 'b.txt', 'a.txt'],
  );
});

await t.test('a staff invitation binds its account, unless the member is removed', async (t) => {
  const invite = async (name) =>
    (await api.post('/staff/invitations', { name, role: 'admin' })).body;
  const [kept, removed] = [await invite('Chief accountant'), await invite('Temp')];
  t.equal(kept.url, `${stack.simulatorUrl}/t.me/${stack.botUsername}?start=${kept.code}`);
  t.equal((await api.delete(`/staff/${removed.staff.id}`)).status, 204);
  isProblem(t, await api.delete(`/staff/${removed.staff.id}`), 404, 'unknown-staff', /id/);
  await stack.chat(501).send(`/start ${kept.code}`);
  await stack.chat(502).send(`/start ${removed.code}`);
  const { staff } = (await api.get('/staff')).body;
  t.match(staff.at(-1), { name: 'Chief accountant', role: 'admin', account: 501 });
  t.notOk((await journal('type=bound')).some(({ account }) => account === 502));
});

await t.test('a recall revokes the links once, and staff still see the document', async (t) => {
  const { code, chat, telegramId } = await stack.boundClient();
  const { id } = (await api.upload(code, 'act.pdf', 'an act')).body;
  await tapDocument(chat, id);
  t.same(await linkStates(id), ['free']);
  const [first, second] = await Promise.all([1, 2].map(() => api.post(`/documents/${id}/recall`)));
  t.match(first, { status: 200, body: { id, recalledAt: /Z$/ } });
  t.same(second.body, first.body);
  t.same((await api.get(`/documents?client=${code}`)).body.documents, [
    {
      ...first.body,
      sendingTitle: null,
      clientName: (await api.get(`/clients/${code}`)).body.name,
    },
  ]);
  t.same(await linkStates(id), ['revoked']);
  const events = (await journal(`document=${id}`)).filter(({ type }) => type !== 'notified');
  t.equal(events.length, 4);
  t.match(events, [
    { type: 'document-added', client: code, bytes: 6, actor: /^key:/, address: /^127\.0\.0\.1$/ },
    { type: 'issued', account: telegramId, expiresAt: /Z$/, tokenPrefix: /^[0-9a-f]{8}$/ },
    { type: 'recalled', at: /^\d{4}-.+Z$/ },
    { type: 'revoked', reason: 'recalled', actor: /^key:/ },
  ]);
});

await t.test("an unbinding revokes the account's links for that client alone", async (t) => {
  const { code, chat, telegramId } = await stack.boundClient();
  await chat.send(`/start ${(await api.post('/clients/007/invitations')).body.code}`);
  const [lost, kept] = [
    await api.upload(code, 'a.pdf', 'a'),
    await api.upload('007', 'b.pdf', 'b'),
  ];
  for (const { body } of [lost, kept]) await tapDocument(chat, body.id);
  const path = `/clients/${code}/accounts/${telegramId}`;
  t.equal((await api.delete(path)).status, 204);
  t.same([await linkStates(lost.body.id), await linkStates(kept.body.id)], [['revoked'], ['free']]);
  t.same((await api.get(`/clients/${code}/accounts`)).body, { accounts: [], next: null });
  t.match(await journal(`client=${code}&type=unbound`), [{ account: telegramId }]);
  isProblem(t, await api.delete(path), 404, 'unknown-account', /not bound/);
});

await t.test('a send-only key, and references', (t) => sendOnly(t, stack));

await t.test('subscriptions', (t) => subscriptions(t, stack));

await t.test('without the office an upload gets 503, whatever its size', async (t) => {
  await stack.stop('office');
  isProblem(t, await api.upload('7', 'a', Buffer.alloc(5e6)), 503, 'unavailable', /Try again/);
  await stack.start('office');
});

await t.test('without Postgres calls get 503, and then go on without a restart', async (t) => {
  const { office } = stack.pids;
  await stack.stop('postgres');
  for (const answer of [await api.get('/clients'), await api.upload('7', 'a', Buffer.alloc(5e6))]) {
    isProblem(t, answer, 503, 'unavailable', /database/);
    t.equal(answer.headers.get('retry-after'), '5');
  }
  await stack.start('postgres');
  await waitFor(async () => (await api.upload('7', 'back.txt', 'x')).status === 201, 'an upload');
  t.equal(stack.pids.office, office);
  t.notMatch(await stack.logs(), stack.apiKey);
});
