import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Api } from 'grammy';
import t from 'tap';
import { Chats } from '../../services/simulator/telegram/chats.ts';
import { Network } from '../../services/simulator/telegram/network.ts';
import { createChat } from '../support/chat.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { waitFor } from '../support/wait.ts';
import { BOT, SECRET, startSimulator } from './start-simulator.ts';

t.test('a message reaches the webhook with its command marked and its language kept', async (t) => {
  const { site, api, post } = await startSimulator(t);
  site.onUpdate = ({ message }) => api.sendMessage(message.chat.id, 'hello');
  const outcome = await post('/users/7/messages', { text: '/start abc', language_code: 'ru' });
  t.match(outcome, { status: 200, queued: false, messages: [{ text: 'hello' }] });
  await post('/users/7/messages', { caption: 'scan', document: { file_id: 'f' } });
  const [first, second] = site.updates.map(({ message }) => message);
  t.strictSame(first.entities, [{ type: 'bot_command', offset: 0, length: 6 }]);
  t.match(first.chat, { id: 7, type: 'private' });
  t.match(second, { from: { id: 7, language_code: 'ru' }, document: { file_id: 'f' } });
});

t.test('a tap echoes the whole message, takes any data, and is answered once', async (t) => {
  const { site, api, post } = await startSimulator(t);
  await post('/users/7/messages', { text: 'a' });
  const reply_markup = { inline_keyboard: [[{ text: 'Open', url: `${site.url}/d/x` }]] };
  const message = await api.sendMessage(7, 'a link', { reply_markup });
  site.onUpdate = ({ callback_query }) =>
    api.answerCallbackQuery(callback_query.id, { text: 'No' });
  const tap = { message_id: message.message_id, data: 'forged' };
  t.match(await post('/users/7/taps', tap), { status: 200, answer: { text: 'No' } });
  const query = site.updates.at(-1).callback_query;
  t.strictSame([query.message, query.data], [message, 'forged']);
  await t.rejects(api.answerCallbackQuery(query.id), { description: /too old/ });

  await post('/users/8/taps', tap);
  const foreign = site.updates.at(-1).callback_query.message;
  t.strictSame([foreign.date, foreign.reply_markup], [0, undefined], "another chat's is not shown");
});

t.test("a tap's answer is what the bot sent, or else the tapped message's edit", async (t) => {
  const { site, api, url } = await startSimulator(t);
  const chat = createChat(url, 7);
  await chat.send('a');
  const [tapped, other] = [await api.sendMessage(7, 'tapped'), await api.sendMessage(7, 'other')];
  const edit = (text: string, { message_id } = tapped) => api.editMessageText(7, message_id, text);
  async function answerIf(...steps: (() => Promise<unknown>)[]) {
    site.onUpdate = async () => {
      for (const step of steps) await step();
    };
    const { messages, edited } = await chat.tap(tapped.message_id, 'x');
    return [messages.map(({ text }) => text), edited?.text];
  }
  const [reply, notice] = ['reply', '21 новый документ\n\nact.pdf'].map(
    (text) => () => api.sendMessage(7, text),
  );
  t.strictSame(await answerIf(() => edit('alone')), [['alone'], 'alone']);
  t.strictSame(await answerIf(reply, () => edit('late')), [['reply'], 'late']);
  t.strictSame(await answerIf(() => edit('unrelated', other)), [[], undefined]);
  t.strictSame(await answerIf(notice, reply, notice), [['reply'], undefined], 'a notice is none');
  t.strictSame(await answerIf(notice, () => edit('kept')), [['kept'], 'kept'], 'and hides none');
});

t.test("a refused update is retried, and holds up only that user's later ones", async (t) => {
  const { site, api, post } = await startSimulator(t);
  site.onUpdate = ({ message }) => (message.from.id === 1 ? 503 : 200);
  t.match(await post('/users/1/messages', { text: 'first' }), { status: 503, queued: true });
  t.match(await post('/users/1/messages', { text: 'second' }), { status: null, queued: true });
  t.match(await post('/users/2/messages', { text: 'other' }), { status: 200, queued: false });
  t.equal((await api.getWebhookInfo()).pending_update_count, 2);

  const taken: string[] = [];
  site.onUpdate = ({ message }) => void taken.push(message.text);
  await waitFor(async () => (await api.getWebhookInfo()).pending_update_count === 0, 'the retries');
  t.strictSame(taken, ['first', 'second']);
  t.match((await api.getWebhookInfo()).last_error_message, 'from the webhook: 503');
});

t.test('updates wait while there is no webhook, and a changed secret shows as 401', async (t) => {
  const { site, api, post } = await startSimulator(t);
  await api.deleteWebhook();
  t.match(await post('/users/1/messages', { text: 'a' }), { status: null, queued: true });
  await api.setWebhook(site.url, { secret_token: SECRET });
  await waitFor(() => site.updates.length === 1, 'the kept update');
  await api.setWebhook(site.url, { secret_token: 'another' });
  t.match(await post('/users/2/messages', { text: 'a' }), { status: 401 });
  await api.deleteWebhook({ drop_pending_updates: true });
  t.equal((await api.getWebhookInfo()).pending_update_count, 0);
});

t.test('a redelivery is the same update, several times at once', async (t) => {
  const { site, post } = await startSimulator(t);
  await post('/users/1/messages', { text: 'a' });
  site.onUpdate = () => waitFor(() => site.updates.length === 4, 'all three to be open together');
  t.strictSame((await post('/users/1/redeliveries', { times: 3 })).statuses, [200, 200, 200]);
  t.strictSame(site.updates, Array(4).fill(site.updates[0]));
});

t.test('the bot cannot write to one who blocked it, or who wrote only in a group', async (t) => {
  const { site, api, post } = await startSimulator(t);
  await post('/users/1/block');
  await t.rejects(api.sendMessage(1, 'a'), { error_code: 403, description: /blocked/ });
  await post('/users/1/unblock');
  await t.resolves(api.sendMessage(1, 'a'));
  const statuses = site.updates.map((update) => update.my_chat_member.new_chat_member.status);
  t.strictSame(statuses, ['kicked', 'member']);

  await post('/users/2/messages', { text: '/documents', chat: { id: -5 } });
  t.match(site.updates.at(-1).message, { from: { id: 2 }, chat: { id: -5, type: 'group' } });
  await t.resolves(api.sendMessage(-5, 'a'));
  await t.rejects(api.sendMessage(2, 'a'), { error_code: 403 });
});

t.test('the robot fetches every kind of link, though previews are off', async (t) => {
  const { site, api, post, get } = await startSimulator(t);
  await post('/users/1/messages', { text: 'a' });
  await api.sendMessage(1, `See ${site.url}/text, or <a href="${site.url}/anchor">this</a>`, {
    parse_mode: 'HTML',
    link_preview_options: { is_disabled: true },
    reply_markup: { inline_keyboard: [[{ text: 'Open', url: `${site.url}/button` }]] },
  });
  await waitFor(async () => (await get('/previews')).length === 3, 'three fetches');
  t.strictSame(site.gets.map(({ path }) => path).sort(), ['/anchor', '/button', '/text']);
  t.match(site.gets[0].userAgent, 'TelegramBot');
});

t.test("only the demo's origin and loopback are within reach", async (t) => {
  const network = new Network('https://demo.example:8443');
  const verdicts: [string, boolean, string?][] = [
    ['https://demo.example:8443/d/x', true],
    ['http://127.0.0.1:9/', true],
    ['http://localhost:9/', true],
    ['https://demo.example/', false],
    ['http://127.0.0.1.other.example/', false],
    ['http://127.0.0.1@other.example/', false],
    ['http://192.0.2.1/', false],
    ['ftp://127.0.0.1/', false],
    ['https://demo.example:8443/hook', false, '192.0.2.1'],
  ];
  for (const [url, expected, pinned] of verdicts) {
    t.equal(network.reaches(new URL(url), pinned), expected, url);
  }
});

t.test('a restart keeps the webhook and the users, repeats no id, stores no secret', async (t) => {
  const stateFile = join(await temporaryDir(heldBy(t)), 'simulator.json');
  const before = await startSimulator(t, { stateFile });
  const label = { en: 'Owner', ru: 'Владелец' };
  const invitationUrl = 'https://t.me/talon_test_bot?start=invitation-code';
  const people = [{ id: 1, label, about: label, invitationUrl }];
  await before.post('/tour', { officeName: 'Example', people });
  await before.post('/users/1/messages', { text: '/start invitation-code', language_code: 'ru' });
  const earlier = await before.api.sendMessage(1, `${before.site.url}/d/link-token`);
  await before.post('/users/2/block');
  const stored = await readFile(stateFile, 'utf8');
  for (const secret of [SECRET, 'main-token', 'invitation-code', 'link-token']) {
    t.notMatch(stored, secret);
  }

  const { api, post, site } = await startSimulator(t, { stateFile, site: before.site });
  t.ok((await api.sendMessage(1, 'a')).message_id > earlier.message_id);
  await t.rejects(api.sendMessage(2, 'a'), { description: /blocked/ });
  t.match(await post('/users/1/messages', { text: 'a' }), { status: 200 });
  t.equal(site.updates.at(-1).message.from.language_code, 'ru');

  const bot = { ...BOT, token: '1003:another' };
  const { url } = await startSimulator(t, { stateFile, site, bot });
  t.equal((await new Api(bot.token, { apiRoot: url }).getWebhookInfo()).url, '');
});

t.test('the oldest messages are forgotten, in one chat and over all', async (t) => {
  const chats = new Chats();
  const put = (message_id, id, text) => chats.put({ message_id, chat: { id }, text } as any);
  for (let id = 1; id <= 1_500; id++) put(id, 1, 'a');
  t.equal(chats.messagesOf(1).length, 1_000);
  t.equal(chats.messagesOf(1)[0].message_id, 501);
  for (let id = 2_000; id < 7_000; id++) put(id, id, 'a'.repeat(4_000));
  t.strictSame([chats.messagesOf(1).length, chats.messagesOf(6_999).length], [0, 1]);
});

t.test("a bad call names its fault, and another site's page cannot call", async (t) => {
  const { url, site, post } = await startSimulator(t);
  t.match(await post('/users/x/messages', { text: 'a' }), { description: /user id/ });
  t.match(await post('/users/1/taps', { data: 'a' }), { description: /message_id/ });
  const headers = { 'sec-fetch-site': 'cross-site' };
  t.equal((await fetch(`${url}/users/1/block`, { method: 'POST', headers })).status, 403);
  t.strictSame(site.updates, []);
});
