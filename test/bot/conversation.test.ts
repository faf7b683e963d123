import { sql } from 'slonik';
import t from 'tap';
import { mintSecret } from '../../services/platform/secrets.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { seedClients, seedDocuments } from './seed.ts';
import { ask, buttons, controls, documentIds, invite, NO_NOTICES, upload } from './telegram.ts';

const stack = await startStack(t, { policies: NO_NOTICES, office: { language: 'ru' } });
const telegram = controls(stack);
const englishClient = () => stack.boundClient({ language_code: 'en' });

const turnButton = (message, label: string) =>
  buttons(message).find(({ text }) => text.includes(label));
const turn = async (chat, message, label: string) =>
  (await chat.tap(message.message_id, turnButton(message, label).callback_data)).messages[0];

t.test('the inbox pages in one message, newest first, undisturbed by arrivals', async (t) => {
  const { code, chat } = await englishClient();
  const ids = [];
  for (let n = 0; n < 19; n++) ids.unshift(await upload(stack, code, `report-${n}.pdf`));
  const first = await ask(chat, '/documents');
  t.same(documentIds(first), ids.slice(0, 8));
  t.match(first.text, /1\. report-18\.pdf\n\d+ \w+ \d{4} · 1\.5 kB/);
  t.notOk(turnButton(first, 'Newer'));

  await upload(stack, code, 'arrived meanwhile.pdf');
  const second = await turn(chat, first, 'Older');
  t.equal(second.message_id, first.message_id);
  t.same(documentIds(second), ids.slice(8, 16));
  const third = await turn(chat, second, 'Older');
  t.same(documentIds(third), ids.slice(16));
  t.notOk(turnButton(third, 'Older'));
  t.same(documentIds(await turn(chat, third, 'Newer')), ids.slice(8, 16));

  const again = await chat.tap(third.message_id, turnButton(third, 'Newer').callback_data);
  t.has(again, { status: 200 });
  t.same(again.messages, [], 'a double tap adds no message');
});

t.test('documents of one instant are each listed once', async (t) => {
  const [{ clientId, telegramId }] = await seedClients(stack.database, 'instant', 1, 900);
  await seedDocuments(stack.database, [clientId], 20, { oweNotices: false });
  const chat = stack.chat(telegramId);
  let page = await ask(chat, '/documents', { language_code: 'en' });
  const seen = documentIds(page);
  while (turnButton(page, 'Older'))
    seen.push(...documentIds((page = await turn(chat, page, 'Older'))));
  t.same([seen.length, new Set(seen).size], [20, 20]);
});

t.test("an account sees neither recalled documents nor other clients'", async (t) => {
  const [own, other] = [await englishClient(), await englishClient()];
  const kept = await upload(stack, own.code, 'tax kept.pdf');
  await stack.api.post(`/documents/${await upload(stack, own.code, 'tax wrong.pdf')}/recall`);
  const foreign = await upload(stack, other.code, 'tax foreign.pdf');
  const inbox = await ask(own.chat, '/documents');
  t.same(documentIds(inbox), [kept]);
  t.same(documentIds(await ask(own.chat, 'tax')), [kept]);
  const forged = await own.chat.tap(404_404, `list:o:9999999999999999:${foreign}`);
  t.same(documentIds(forged.messages[0]), [kept]);
  t.notMatch(inbox.text, 'Example Client', 'a sole client goes unnamed');
  t.match((await ask(stack.chat(77), 'tax', { language_code: 'en' })).text, 'open the invitation');
});

t.test('a full page of the longest names fits, as typed, each with its client', async (t) => {
  const chat = stack.chat(78);
  const names = ['Счёт №7, ООО "Ромашка" 100%.pdf', 'Акт_№1 <b> & [x]', `${'📎'.repeat(60)}.zip`];
  for (const code of ['north', 'south']) {
    await chat.send(`/start ${(await invite(stack, code, code.repeat(40))).code}`);
  }
  for (let n = 0; n < 8; n++) await upload(stack, 'north', String(n).repeat(255));
  const { code } = await invite(stack, 'north');
  t.equal(documentIds(await ask(chat, `/start ${code}`)).length, 8);
  for (const name of names) await upload(stack, 'south', name);
  const { text } = await ask(chat, '/documents');
  // Each stands under its sending's heading, or else has its client on the next line.
  const parts = text.split(/(?=🗂|📄)/);
  const partOf = (name: string) => parts.find((part) => part.includes(`${name}\n`));
  for (const name of names) t.match(partOf(name), 'southsouth');
  t.match(partOf('7'.repeat(255)), 'northnorth');
});

t.test('search ignores case, «ё» and word order, and has no wildcards', async (t) => {
  const { code, chat } = await englishClient();
  const bill = await upload(stack, code, 'Счёт за март 100%.pdf');
  const act = await upload(stack, code, 'act_1.pdf');
  await upload(stack, code, 'acts 1000.pdf');
  const cases = {
    СЧЕТ: [bill],
    'март  счёт': [bill],
    '%': [bill],
    t_1: [act],
    '\\': [],
    "'; --": [],
  };
  for (const [query, expected] of Object.entries({ ...cases, 'ма\0рт': [bill], '\ud83d': [] })) {
    t.same(documentIds(await ask(chat, query)), expected, JSON.stringify(query));
  }
  t.match((await ask(chat, 'x '.repeat(2000))).text, 'too long for a search');
});

t.test('a search too long for a button pages after a restart', async (t) => {
  const { code, chat } = await englishClient();
  const query = '📎 Акт сверки взаимных расчётов за четвёртый квартал';
  const ids = [];
  await upload(stack, code, 'something else.pdf');
  for (let n = 0; n < 10; n++) ids.unshift(await upload(stack, code, `${query} ${n}.pdf`));
  const first = await ask(chat, query);
  await stack.stop('bot');
  await stack.start('bot');
  t.same(documentIds(await turn(chat, first, 'Older')), ids.slice(8));
});

t.test("the language is the chosen one, else Telegram's, else the office's", async (t) => {
  const chat = stack.chat(79);
  t.match((await ask(chat, '/help')).text, 'Мои документы');
  t.match((await ask(chat, '/help', { language_code: 'de' })).text, 'My documents');
  t.match((await ask(chat, '/help', { language_code: 'ru-RU' })).text, 'Мои документы');
  t.match((await turn(chat, await ask(chat, '/language'), 'English')).text, 'in English');
  t.match((await ask(chat, '/help', { language_code: 'ru' })).text, 'My documents');
});

t.test('the command menu is set in both languages', async (t) => {
  const menu = (language?: string) =>
    waitFor(async () => {
      const calls = await telegram.calls('method=setMyCommands');
      return calls.find((c) => c.status === 200 && c.parameters.language_code === language);
    }, 'a menu');
  t.match(JSON.stringify(await menu()), /My documents.*"send".*"leave"/);
  t.match(JSON.stringify(await menu('ru')), 'Мои документы');
});

t.test('whatever a person sends gets a helpful answer', async (t) => {
  const { chat, telegramId } = await englishClient();
  t.match((await ask(chat, '/start')).text, 'no documents yet');
  t.match((await ask(chat, '/frobnicate')).text, /do not know that command[^]*\/documents/);
  const photo = await telegram.post(`/users/${telegramId}/messages`, { photo: [] });
  t.match(photo.messages[0].text, /pass on only the files[^]*office@example\.com/);
  t.match((await chat.tap(1, 'list:o:1:not-an-id')).answer.text, 'no longer works');
  t.match((await chat.tap(1, 'inbox')).messages[0].text, 'My documents');
});

t.test('a pasted link is explained, and goes no further', async (t) => {
  const { chat } = await englishClient();
  const token = mintSecret();
  const link = `${stack.publicUrl}/d/${token}`;
  const pastes = [
    link,
    `this fails: ${link.slice(0, -3)}`,
    `/start ${link}`,
    `${stack.publicUrl}/f/${token}/act.pdf`,
    `https://redirect.example/?to=${encodeURIComponent(link)}`,
  ];
  for (const text of pastes) t.match((await ask(chat, text)).text, 'That is a private link');
  await chat.send(token);
  t.notMatch(JSON.stringify(await chat.messages()) + (await stack.logs()), token.slice(0, 20));
});

t.test("an account's row is written only when something changed", async (t) => {
  const { chat, telegramId } = await englishClient();
  const row = () =>
    stack.database.one(sql.unsafe`
      select xmin::text, xmax::text, username, blocked_at from accounts
      where telegram_id = ${telegramId}
    `);
  const before = await row();
  await chat.send('/documents');
  t.same(await row(), before);
  await telegram.post(`/users/${telegramId}/messages`, { text: 'a', from: { username: 'books' } });
  t.has(await row(), { username: 'books' });
  await telegram.post(`/users/${telegramId}/block`);
  t.ok((await row()).blockedAt);
  await telegram.post(`/users/${telegramId}/unblock`);
  t.equal((await row()).blockedAt, null);
});
