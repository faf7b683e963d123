import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import t from 'tap';
import { PAGES } from '../../../services/office/console/pages.ts';
import { OPERATIONS } from '../../../services/office/operations/index.ts';
import { hashSecret } from '../../../services/platform/secrets.ts';
import { talonWith } from '../../cli/run-talon.ts';
import { call } from '../../support/api.ts';
import { offerSignIn, signIn, type Member } from '../../support/console.ts';
import { buttonsOf, addRecipient } from '../../support/deliveries.ts';
import { startStack } from '../../support/stack.ts';

const stack = await startStack(t, { tls: true });
const { api, database, publicUrl: origin } = stack;
const [viewer, admin] = await Promise.all([signIn(stack, 'viewer'), signIn(stack, 'admin')]);

const fill = (path: string) =>
  path.replace(/\{(\w+)\}/g, (_, name) => ({ code: 'nobody', account: '1' })[name] ?? randomUUID());
const OWN_ROUTES = ['/language', '/sign-out'].map((path) => ({ method: 'post', path }));
const eventCount = () =>
  database.oneFirst(sql.unsafe`select count(*) from events where actor ~ ':'`);
const enter = (url: string, headers: object = { origin }) =>
  call(url, { method: 'POST', headers: { ...headers }, redirect: 'manual' });

const FROM_ELSEWHERE = [
  { origin: 'https://elsewhere.example', 'sec-fetch-site': 'cross-site' },
  { origin: 'https://sibling.example', 'sec-fetch-site': 'same-site' },
  { origin: 'https://elsewhere.example' },
  { origin: 'null' },
  {},
];

await t.test('no page opens without a session, whatever else is shown', async (t) => {
  const before = await eventCount();
  const strangers = [
    {},
    { cookie: admin.cookie.replace(/=.*/, `=${'x'.repeat(32)}`) },
    { authorization: `Bearer ${stack.apiKey}` },
  ];
  for (const { method, path } of [...PAGES, ...OWN_ROUTES]) {
    const body = method === 'post' ? new URLSearchParams({ token: admin.token }) : undefined;
    const answers = strangers.map((headers) =>
      call(`${origin}/console${fill(path)}`, { method, body, headers: { origin, ...headers } }),
    );
    const statuses = (await Promise.all(answers)).map(({ status }) => status);
    t.same(statuses, [401, 401, 401], `${method} ${path}`);
  }
  t.equal(await eventCount(), before);
});

await t.test('no POST is taken from another site, or without its own token', async (t) => {
  const before = await eventCount();
  const tries = [
    ...FROM_ELSEWHERE.map((headers) => ({ headers, token: admin.token })),
    ...['', viewer.token].map((token) => ({ headers: { origin }, token })),
  ];
  for (const { path } of [...PAGES, ...OWN_ROUTES].filter(({ method }) => method === 'post')) {
    const answers = tries.map(({ headers, token }) =>
      call(`${origin}/console${fill(path)}`, {
        method: 'POST',
        headers: { cookie: admin.cookie, 'x-requested-with': 'test', ...headers },
        body: new URLSearchParams({ token }),
      }),
    );
    const kinds = (await Promise.all(answers)).map(({ status, body }) => `${status} ${body.kind}`);
    t.same(new Set(kinds), new Set(['403 cross-site']), path);
  }
  await api.post('/clients', { code: 'guarded', name: 'Example' });
  const files = [new File([Buffer.alloc(3_000_000)], 'act.pdf')];
  t.equal((await admin.postFiles('/clients/guarded/documents', files, { token: 'x' })).status, 403);
  t.equal(await eventCount(), before + 1, 'only the client was added');
});

await t.test('the API never takes a session, and no other site may read an answer', async (t) => {
  const headers = { cookie: admin.cookie, 'x-form-token': admin.token };
  for (const { method, path } of OPERATIONS) {
    const url = `${origin}/api/v1${fill(path)}`;
    const preflight = { ...FROM_ELSEWHERE[0], 'access-control-request-method': method };
    const answers = await Promise.all([
      call(url, { method, headers: { ...headers, origin } }),
      call(url, { method, headers: { ...headers, ...FROM_ELSEWHERE[0] } }),
      call(url, { method: 'OPTIONS', headers: preflight }),
    ]);
    t.same(
      answers.map(({ status, headers }) => [status, headers.get('access-control-allow-origin')]),
      [401, 401, 405].map((status) => [status, null]),
      `${method} ${path}`,
    );
  }
  const { headers: sent } = await admin.get('');
  t.match(sent.get('content-security-policy'), /default-src 'none'.*frame-ancestors 'none'/);
  t.equal(sent.get('cache-control'), 'no-store');
});

await t.test('a link from the bot signs in once, and only by its own button', async (t) => {
  const { code, staff } = (await api.post('/staff/invitations', { name: 'Bookkeeper' })).body;
  const [chat, stranger] = [stack.chat(71), stack.chat(72)];
  await chat.send(`/start ${code}`, { language_code: 'ru' });
  const ask = async (who = chat) => {
    await who.send('/login');
    return buttonsOf((await who.messages()).at(-1)).find(({ url }) => url)?.url;
  };
  t.equal(await ask(stranger), undefined);
  const [replaced, url] = [await ask(), await ask()];
  t.equal((await enter(replaced)).status, 410);
  t.match(await call(url), { status: 200, body: /Sign in as Bookkeeper/ });
  for (const headers of FROM_ELSEWHERE) t.equal((await enter(url, headers)).status, 403);

  const answers = await Promise.all([enter(url), enter(url), enter(url)]);
  t.same(answers.map(({ status }) => status).sort(), [303, 410, 410]);
  const [setCookie] = answers.flatMap(({ headers }) => headers.getSetCookie());
  t.match(setCookie, /^__Secure-.*; Path=\/console; HttpOnly; SameSite=Lax; Secure$/);
  const cookie = setCookie.split(';')[0];
  t.match((await call(`${origin}/console`, { headers: { cookie } })).body, '<html lang="ru">');
  t.match((await api.get('/journal?type=signed-in&order=newest')).body.events[0], {
    actor: `staff:${staff.id}`,
    address: '127.0.0.1',
    names: { actor: 'Bookkeeper' },
  });

  const unused = await ask();
  await chat.send(unused);
  const kept = await database.oneFirst(sql.unsafe`
    select concat(
      (select json_agg(s) from sessions s), (select json_agg(l) from sign_in_links l),
      (select json_agg(e) from events e)
    )
  `);
  const everything = kept + (await stack.logs());
  for (const secret of [url, unused, cookie]) t.notOk(everything.includes(secret.slice(-32)));
  await database.query(sql.unsafe`update sign_in_links set expires_at = now()`);
  t.equal((await enter(unused)).status, 410);
});

await t.test('the CLI signs in a member who has no Telegram account', async (t) => {
  const { staff } = await offerSignIn(stack, 'viewer');
  const talon = talonWith({
    TALON_URL: origin,
    TALON_API_KEY: stack.apiKey,
    NODE_EXTRA_CA_CERTS: stack.certificateFile!,
  });
  const { stdout, stderr } = await talon('staff', 'sign-in', staff.id);
  t.equal((await enter(stdout.split('\n')[0])).status, 303, stderr);
});

await t.test('a new role, a removal and signing out each hold at once', async (t) => {
  const member = await signIn(stack, 'admin');
  const { id } = member.staff;
  await admin.post(`/staff/${id}/role`, { role: 'viewer' });
  t.equal((await member.get('/keys')).status, 403);
  t.equal((await member.get('/clients')).status, 200);
  const { url } = (await api.post(`/staff/${id}/sign-in-links`)).body;
  await admin.post(`/staff/${id}/remove`);
  t.equal((await member.get('/clients')).status, 401);
  t.equal((await enter(url)).status, 410);
  t.equal((await api.post(`/staff/${id}/sign-in-links`)).status, 404);

  const leaving = await signIn(stack, 'viewer');
  t.match((await leaving.post('/sign-out')).headers.get('set-cookie'), 'Max-Age=0');
  t.equal((await leaving.get('')).status, 401);
});

await t.test('a session ends when idle or old, and a script does not prolong it', async (t) => {
  const age = ({ cookie }: Member, column: string, hours: number) =>
    database.query(sql.unsafe`
      update sessions
      set ${sql.identifier([column])} = ${sql.identifier([column])} - ${hours} * interval '1 hour'
      where secret_hash = decode(${hashSecret(cookie.slice(-32))}, 'hex')
    `);
  const [working, away] = [await signIn(stack), await signIn(stack)];
  for (const member of [working, away]) await age(member, 'seen_at', 3);
  await working.get('');
  t.equal((await away.request('', { headers: { 'x-requested-with': 'test' } })).status, 200);
  for (const member of [working, away]) await age(member, 'seen_at', 3);
  t.equal((await working.get('')).status, 200);
  t.equal((await away.get('')).status, 401);
  await age(working, 'created_at', 24);
  t.equal((await working.get('')).status, 401);
});

await t.test('an account, a key and a member are found past the first thousand', async (t) => {
  const recipient = await addRecipient(stack);
  const { document } = await recipient.linked();
  await database.query(sql.unsafe`
    with
      earlier as (select n, now() - interval '1 day' as at from generate_series(1, 1000) n),
      keys as (
        insert into api_keys (name, role, key_hash, created_at)
        select 'Earlier', 'viewer', sha256(n::text::bytea), at from earlier
      ),
      members as (insert into staff (name, role, created_at) select 'Earlier', 'viewer', at from earlier),
      others as (insert into accounts (telegram_id) select 100000 + n from earlier returning id)
    insert into bindings (account_id, client_id)
    select others.id, clients.id from others, clients where code = ${recipient.code}
  `);
  const [{ account }] = await document.links();
  await database.query(
    sql.unsafe`update accounts set name = 'Last in line' where telegram_id = ${account}`,
  );
  const key = (await api.post('/keys', { name: 'Latest key' })).body;
  const { staff } = await offerSignIn(stack, 'viewer', 'Latest member');

  t.match(
    (await admin.get(`/documents/${document.id}`)).body,
    'data-label="Account"><div>Last in line',
  );
  t.match(
    (await admin.get(`/clients/${recipient.code}/accounts/${account}/unbind`)).body,
    'Last in line',
  );
  t.match((await admin.get(`/keys/${key.id}/revoke`)).body, 'Latest key');
  t.match((await admin.get(`/staff/${staff.id}/remove`)).body, 'Latest member');
});
