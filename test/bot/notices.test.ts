import { sql } from 'slonik';
import t from 'tap';
import { call } from '../support/api.ts';
import { ask as askForFiles } from '../support/incoming.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { bindingNotices } from './binding-notices.ts';
import { monthEnd } from './month-end.ts';
import { sendingNotices } from './sending-notices.ts';
import { allSettled, ask, buttons, controls, documentIds, upload } from './telegram.ts';

const stack = await startStack(t, { policies: { notices: { quietFor: '0s' } } });
const { api, database } = stack;
const telegram = controls(stack);

const noticesOf = async (chat) => (await chat.messages()).slice(1);
const journal = async (id: string) =>
  (await api.get(`/journal?document=${id}`)).body.events.map(({ type }) => type);
const outcomeOf = (id: string) =>
  database.oneFirst(sql.unsafe`select outcome from notices where document_id = ${id}`);

t.test('the metrics start at zero', async (t) => {
  for (const series of ['owed', 'oldest_age_seconds', 'total{kind="document",outcome="failed"}']) {
    t.equal(await telegram.metric(`talon_notices_${series}`), 0);
  }
});

t.test("a new document is announced to each of the client's accounts", async (t) => {
  const { code, chat } = await stack.boundClient({ language_code: 'ru' });
  const colleague = stack.chat(2);
  await colleague.send(`/start ${(await api.post(`/clients/${code}/invitations`)).body.code}`);
  const id = await upload(stack, code, 'Акт_№1 <b> & [x]');
  await allSettled(stack);
  const [notice] = await noticesOf(chat);
  t.match(notice.text, 'Новый документ\n\nАкт_№1 <b> & [x]\n');
  t.same(
    buttons(notice).map((button) => button.callback_data),
    [`doc:${id}`, 'inbox'],
  );
  t.match((await noticesOf(colleague))[0].text, 'New document');
  t.same(await journal(id), ['document-added', 'notified', 'notified']);
});

t.test('a burst is one message, without what was recalled or unbound meanwhile', async (t) => {
  const [kept, unbound] = [
    await stack.boundClient({ language_code: 'ru' }),
    await stack.boundClient(),
  ];
  await stack.stop('bot');
  const ids = [];
  for (let n = 0; n < 8; n++) ids.push(await upload(stack, kept.code, `${n}.pdf`));
  const recalled = ids.pop();
  await api.post(`/documents/${recalled}/recall`);
  const lost = await upload(stack, unbound.code, 'lost.pdf');
  await api.delete(`/clients/${unbound.code}/accounts/${unbound.telegramId}`);
  await stack.start('bot');
  await allSettled(stack);

  const notices = await noticesOf(kept.chat);
  t.equal(notices.length, 1);
  t.match(notices[0].text, /^7 новых документов[^]*и ещё 2/);
  t.same(documentIds(notices[0]), ids.slice(0, 5));
  t.same(await noticesOf(unbound.chat), []);
  t.same([await outcomeOf(recalled), await outcomeOf(lost)], ['dropped', 'dropped']);
  t.same(await journal(recalled), ['document-added', 'recalled']);
  t.same(await journal(ids.at(-1)), ['document-added', 'notified']);
});

t.test('a blocked bot is recorded, and not tried again until the account is back', async (t) => {
  const { code, chat, telegramId: chatId } = await stack.boundClient();
  await telegram.fault({ chatId, answer: 403, times: 1 });
  for (const name of ['first.pdf', 'second.pdf']) {
    const id = await upload(stack, code, name);
    await allSettled(stack);
    t.same(await journal(id), ['document-added', 'blocked']);
  }
  t.same(
    (await telegram.calls(`chatId=${chatId}`)).map(({ status }) => status),
    [200, 403],
  );
  await chat.send('/help');
  const id = await upload(stack, code, 'third.pdf');
  await allSettled(stack);
  t.equal(await outcomeOf(id), 'sent');
});

t.test('an account that is back is told of what it missed, and of nothing else', async (t) => {
  const { code, chat, telegramId: chatId } = await stack.boundClient();
  await upload(stack, code, 'known.pdf');
  await allSettled(stack);
  await telegram.fault({ chatId, answer: 403 });
  const missed = await upload(stack, code, 'missed.pdf');
  const recalled = await upload(stack, code, 'recalled.pdf');
  await askForFiles(stack, code, ['Bank statement']);
  await allSettled(stack);
  await api.post(`/documents/${recalled}/recall`);

  await telegram.clearFaults();
  await chat.send('/help');
  await allSettled(stack);
  const told = (await noticesOf(chat)).slice(1);
  t.same(told.flatMap(documentIds), [missed]);
  t.equal(told.flatMap(buttons).filter(({ text }) => text.includes('Bank statement')).length, 1);
  t.same(await journal(missed), ['document-added', 'blocked', 'notified']);
});

t.test('a 429 puts a notice off for as long as Telegram asks', async (t) => {
  const { code, telegramId: chatId } = await stack.boundClient();
  await telegram.fault({ chatId, answer: 429, retryAfter: 3600, times: 1 });
  const id = await upload(stack, code, 'later.pdf');
  const putOff = sql.unsafe`select from notices where due_at > now() + interval '55 min'`;
  await waitFor(() => database.exists(putOff), 'the notice to be put off');
  await waitFor(async () => (await telegram.metric('talon_notices_owed')) === 1, 'the gauge');
  t.ok((await telegram.metric('talon_notices_oldest_age_seconds')) > 0);
  await database.query(sql.unsafe`delete from notices where document_id = ${id}`);
});

t.test('a notice outlasts an outage, but not a refusal', async (t) => {
  const { code, chat, telegramId: chatId } = await stack.boundClient();
  for (const answer of [502, 'cut']) await telegram.fault({ chatId, answer, times: 1 });
  const patient = await upload(stack, code, 'patient.pdf');
  await allSettled(stack);
  await telegram.fault({ chatId, answer: 400, times: 1 });
  const refused = await upload(stack, code, 'refused.pdf');
  await allSettled(stack);
  t.same((await noticesOf(chat)).map(documentIds), [[patient]]);
  t.equal(await outcomeOf(refused), 'failed');
  t.same(await journal(refused), ['document-added', 'notice-refused']);
});

t.test('a document for chosen accounts does not exist for the others', async (t) => {
  const { code, chat: director } = await stack.boundClient();
  const keeper = stack.chat(3);
  await keeper.send(`/start ${(await api.post(`/clients/${code}/invitations`)).body.code}`);
  const path = `/clients/${code}/documents?name=payroll.pdf&accounts=${director.telegramId}`;
  const { id } = (await api.post(path, 'figures')).body;
  await allSettled(stack);
  t.same((await noticesOf(director)).map(documentIds), [[id]]);

  for (const text of ['/documents', 'payr', `/start new_${id}`]) await keeper.send(text);
  for (const data of [`doc:${id}`, `new:${id}`, `cut:${id}:1`, `got:${id}`])
    await keeper.tap(1, data);
  t.notMatch(JSON.stringify(await keeper.messages()), /payroll|"url"|New document/);
  t.same((await api.get(`/documents/${id}/links`)).body.links, []);

  const [link] = (await director.tap(1, `doc:${id}`)).messages;
  const { url } = buttons(link).find((button) => button.url);
  t.equal((await call(url)).status, 200);
  await api.post(`/documents/${id}/accounts`, { accounts: [keeper.telegramId] });
  await allSettled(stack);
  t.equal((await call(url)).status, 410, 'one who is left out later loses the link');
  t.match((await director.messages()).at(-1).text, 'no longer available to you');
  t.same(documentIds(await ask(director, '/documents')), []);
  t.match((await keeper.messages()).at(-1).text, /^New document\n\npayroll/, 'one added is told');

  const { length } = await keeper.messages();
  await api.post(`/documents/${id}/accounts`, { accounts: null });
  await allSettled(stack);
  t.equal((await keeper.messages()).length, length, 'and only once');
  t.match((await director.messages()).at(-1).text, /^New document/);
});

t.test('sendings', (t) => sendingNotices(t, stack));

t.test('staff hear of bindings', (t) => bindingNotices(t, stack));

t.test('a kind without a handler is left owed', async (t) => {
  await database.query(sql.unsafe`alter table notices drop constraint notices_kind_check`);
  const { code } = await stack.boundClient();
  await database.query(sql.unsafe`
    insert into notices (account_id, kind) select max(id), 'from a newer version' from accounts
  `);
  const id = await upload(stack, code, 'known.pdf');
  await waitFor(() => outcomeOf(id), 'the known kind');
  const left = await database.any(sql.unsafe`
    delete from notices where settled_at is null returning kind, due_at = created_at as untouched
  `);
  t.same(left, [{ kind: 'from a newer version', untouched: true }]);
});

t.test('month end loses nothing to 429s, 403s and a crash', async (t) => {
  await monthEnd(t, stack, { documents: 400, chats: 60 });
});
