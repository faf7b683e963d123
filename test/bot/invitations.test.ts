import { sql } from 'slonik';
import t from 'tap';
import { mintSecret } from '../../services/platform/secrets.ts';
import { startStack } from '../support/stack.ts';
import { leaving } from './leaving.ts';
import { phones } from './phones.ts';
import { ask, controls, documentIds, invite, NO_NOTICES, upload } from './telegram.ts';

const stack = await startStack(t, { policies: NO_NOTICES });
const { api, chat, database } = stack;
const telegram = controls(stack);
const boundTo = (code: string) =>
  database.anyFirst(sql.unsafe`
    select telegram_id from bindings
    join accounts a on a.id = account_id join clients c on c.id = client_id
    where code = ${code}
  `);

t.test('an invitation binds the account and shows what is already waiting', async (t) => {
  const { code } = await invite(stack, 'first', 'ООО "Ромашка" <b>');
  const id = await upload(stack, 'first', 'waiting.pdf');
  const welcome = await ask(chat(1), `/start ${code}`);
  t.match(welcome.text, 'documents for ООО "Ромашка" <b>');
  t.same(documentIds(welcome), [id]);
  t.match((await ask(chat(1), `/start ${code}`)).text, 'already connected');
  t.match((await ask(chat(2), `/start ${code}`)).text, 'already been used');
  t.same(await boundTo('first'), [1]);
  const { events } = (await api.get('/journal')).body;
  t.equal(events.filter(({ type }) => type === 'bound').length, 1);
});

t.test('of twenty accounts that race for one invitation, one is bound', async (t) => {
  const { code } = await invite(stack, 'race');
  const answers = await Promise.all(
    Array.from({ length: 20 }, (_, n) => ask(chat(100 + n), `/start ${code}`)),
  );
  t.equal(answers.filter(({ text }) => text.includes('Welcome')).length, 1);
  t.equal((await boundTo('race')).length, 1);
});

t.test('an expired invitation binds nobody', async (t) => {
  const { code } = await invite(stack, 'late');
  await database.query(sql.unsafe`update invitations set expires_at = now() where used_by is null`);
  t.match((await ask(chat(3), `/start ${code}`)).text, /expired.*office@example\.com/);
  t.same(await boundTo('late'), []);
});

t.test('no invitation that an account has seen lets it back in after an unbinding', async (t) => {
  const invitations = [await invite(stack, 'gone'), await invite(stack, 'gone')];
  for (const { code } of invitations) await chat(4).send(`/start ${code}`);
  t.ok((await api.delete('/clients/gone/accounts/4')).status < 300);
  for (const { code } of invitations) {
    t.match((await ask(chat(4), `/start ${code}`)).text, 'already been used');
  }
  t.same(await boundTo('gone'), []);
});

t.test('an invitation works however it is pasted', async (t) => {
  const pastes = [
    ({ code }) => code,
    ({ url }) => url,
    ({ url }) => `Your invitation:\n${url}.`,
    ({ code }) => ` /start  «${code}» `,
    ({ url }) => `/start ${url}`,
    ({ code }) => `/start@${stack.botUsername} ${code}`,
  ];
  for (const [n, paste] of pastes.entries()) {
    t.match((await ask(chat(200 + n), paste(await invite(stack, 'pasted')))).text, 'Welcome');
  }
  t.equal((await boundTo('pasted')).length, pastes.length);
});

t.test('simultaneous guesses stop at the limit, which then holds back a right code', async (t) => {
  const { code } = await invite(stack, 'guessed');
  await Promise.all(Array.from({ length: 12 }, () => chat(5).send(`/start ${mintSecret()}`)));
  const answers = await chat(5).messages();
  t.equal(answers.filter(({ text }) => text.includes('do not know')).length, 5);
  t.equal(await telegram.metric('talon_wrong_invitation_codes_total'), 12);
  t.match((await ask(chat(5), `/start ${code}`)).text, 'Too many wrong codes');
  t.same(await boundTo('guessed'), []);

  await database.query(sql.unsafe`update invitation_guesses set at = at - interval '15 min'`);
  t.match((await ask(chat(5), `/start ${code}`)).text, 'Welcome');
});

t.test('"New link" payloads and redelivered updates are not guesses', async (t) => {
  for (let n = 0; n < 6; n++) await chat(6).send(`/start new_${crypto.randomUUID()}`);
  await chat(6).send('/start mistyped');
  await telegram.post('/users/6/redeliveries', { times: 6 });
  t.match((await ask(chat(6), `/start ${(await invite(stack, 'fair')).code}`)).text, 'Welcome');
});

t.test('a staff invitation binds one member to one account', async (t) => {
  const inviteStaff = async (name: string) =>
    (await api.post('/staff/invitations', { name, role: 'sender' })).body.code;
  const [desk, audit] = [await inviteStaff('Front desk'), await inviteStaff('Audit')];
  t.match((await ask(chat(7), `/start ${desk}`)).text, 'connected as staff');
  t.match((await ask(chat(7), `/start ${desk}`)).text, 'already connected');
  t.match((await ask(chat(7), `/start ${audit}`)).text, 'another member of staff');
  t.match((await ask(chat(8), `/start ${audit}`)).text, 'connected as staff');
  const staff = await database.any(sql.unsafe`
    select s.name, telegram_id from staff s join accounts a on a.id = account_id order by 2
  `);
  t.same(staff, [
    { name: 'Front desk', telegramId: 7 },
    { name: 'Audit', telegramId: 8 },
  ]);
});

t.test('in a group the bot binds nobody and says nothing', async (t) => {
  const { code } = await invite(stack, 'group');
  for (const text of [`/start ${code}`, '/documents', 'waiting']) {
    t.has(await telegram.post('/users/1/messages', { text, chat: { id: -50 } }), { status: 200 });
  }
  t.same(await chat(-50).messages(), []);
  t.same(await boundTo('group'), []);
});

t.test('invitations with a phone', (t) => phones(t, stack));
t.test('leaving', (t) => leaving(t, stack));
