import { InputFile } from 'grammy';
import t from 'tap';
import { Pace } from '../../services/simulator/telegram/pace.ts';
import { waitFor } from '../support/wait.ts';
import { ALERT_BOT, BOT, startSimulator } from './start-simulator.ts';

const { url, api, get, post, call } = await startSimulator(t, { publicUrl: 'http://demo:8080' });
await post('/users/1/messages', { text: '/start' });
const keyboard = (button) => ({ reply_markup: { inline_keyboard: [[{ text: 'Go', ...button }]] } });
const refusal = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => error.description ?? error.name,
  );

t.test('grammY sends, edits and deletes, and the chat shows the result', async (t) => {
  t.match(await api.getMe(), { id: 1001, is_bot: true, username: BOT.username });
  const first = await api.sendMessage(1, 'one', keyboard({ callback_data: 'x' }));
  const second = await api.sendMessage(1, 'two', keyboard({ callback_data: 'x' }));
  const third = await api.sendMessage(1, 'three');
  await api.editMessageReplyMarkup(1, second.message_id, keyboard({ callback_data: 'y' }));
  await api.editMessageText(1, first.message_id, 'one, edited');
  await api.deleteMessage(1, third.message_id);
  const shown = (await get('/users/1/messages')).map((m) => [m.text, m.reply_markup]);
  t.strictSame(shown, [
    ['one, edited', undefined],
    ['two', keyboard({ callback_data: 'y' }).reply_markup],
  ]);
  t.match(await refusal(api.editMessageText(1, first.message_id, 'one, edited ')), 'not modified');
  t.match(await refusal(api.editMessageText(1, third.message_id, 'x')), 'to edit not found');
  t.match(await refusal(api.deleteMessage(1, third.message_id)), 'to delete not found');
});

t.test('JSON of strings, a form, multipart and a query string all mean the same', async (t) => {
  const markup = keyboard({ callback_data: 'x' }).reply_markup;
  const fields = {
    chat_id: '-100500',
    text: 'Диск <b>полон</b>',
    parse_mode: 'HTML',
    disable_web_page_preview: 'true',
    reply_markup: JSON.stringify(markup),
  };
  const path = `/bot${ALERT_BOT.token}/SENDMESSAGE`;
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  await post(path, fields);
  await fetch(url + path, { method: 'POST', body: new URLSearchParams(fields) });
  await fetch(url + path, { method: 'POST', body: form });
  await get(`${path}?${new URLSearchParams(fields)}`);
  t.strictSame(
    (await get('/alerts')).map((m) => [m.chat.id, m.text, m.entities, m.reply_markup]),
    Array(4).fill([-100500, 'Диск полон', [{ type: 'bold', offset: 5, length: 5 }], markup]),
  );
});

t.test('HTML becomes plain text with entities', async (t) => {
  const html =
    ' <b>😀 <i>a</i></b> &lt;&#x41;&amp; R&D <a href="https://e.example/?a&amp;b">l</a> /help <code>/no</code>\n';
  const { text, entities } = await api.sendMessage(1, html, { parse_mode: 'HTML' });
  t.equal(text, '😀 a <A& R&D l /help /no');
  t.strictSame(entities, [
    { type: 'bold', offset: 0, length: 4 },
    { type: 'italic', offset: 3, length: 1 },
    { type: 'text_link', offset: 13, length: 1, url: 'https://e.example/?a&b' },
    { type: 'bot_command', offset: 15, length: 5 },
    { type: 'code', offset: 21, length: 3 },
  ]);
});

t.test('it refuses what Telegram refuses, and accepts up to each limit', async (t) => {
  const html = { parse_mode: 'HTML' };
  const entity = (type, offset, length) => ({ entities: [{ type, offset, length }] });
  const cases: [string, any, string][] = [
    ['я'.repeat(4096), {}, 'accepted'],
    [`<b>${'я'.repeat(4096)}</b>`, html, 'accepted'],
    ['я'.repeat(4097), {}, 'message is too long'],
    [' \n', {}, 'message text is empty'],
    ['я < b', html, 'Unsupported start tag "" at byte offset 3'],
    ['<b>a', html, 'end tag corresponding to start tag "b"'],
    ['<b><i>a</b></i>', html, 'Unmatched end tag'],
    ['a</b>', html, 'Unexpected end tag'],
    ['a', { parse_mode: 'rtf' }, 'unsupported parse_mode'],
    ['\ud83d', {}, 'must be encoded in UTF-8'],
    ['ab', entity('bold', 1, 2), 'ends after the end of the text'],
    ['😀', entity('bold', 0, 1), 'middle of a UTF-16 symbol'],
    ['ab', entity('shiny', 0, 1), 'Unsupported type'],
    ['a', keyboard({ callback_data: 'я'.repeat(32) }), 'accepted'],
    ['a', keyboard({ callback_data: `${'я'.repeat(32)}!` }), 'BUTTON_DATA_INVALID'],
    ['a', keyboard({}), 'Text buttons are unallowed'],
    ['a', keyboard({ url: 'http://localhost/d/x' }), "URL 'http://localhost/d/x' is invalid"],
    ['a', keyboard({ url: 'ftp://e.example' }), 'Unsupported URL protocol'],
  ];
  for (const [text, other, expected] of cases) {
    t.match(await refusal(api.sendMessage(1, text, other)), expected, expected);
  }
  t.match(await refusal(api.sendMessage(2, 'a')), "Forbidden: bot can't initiate");
  t.match(await refusal(api.answerCallbackQuery('1')), 'query is too old');
  t.match(await refusal(api.sendChatAction(1, 'dancing' as any)), 'wrong parameter action');
  t.match(await refusal(api.setMyCommands([{ command: 'A', description: 'a' }])), 'INVALID');
  t.match(await refusal(api.setMyShortDescription('a'.repeat(121))), 'INVALID');
  t.match(await post('/bot1001:wrong/getMe'), { ok: false, error_code: 401 });
  t.match(await post(`/bot${BOT.token}/constructor`), { error_code: 404 });
  t.match(await post(`/bot${BOT.token}/getMe`, { a: 'a'.repeat(2e6) }), { error_code: 413 });
});

t.test("a button may lead to the demo's own address, though it has no dot", async (t) => {
  const { api, post, site } = await startSimulator(t);
  const publicUrl = site.url.replace('127.0.0.1', 'localhost');
  const local = await startSimulator(t, { publicUrl });
  await Promise.all([post, local.post].map((each) => each('/users/1/messages', { text: 'a' })));
  const button = keyboard({ url: `${publicUrl}/d/x` });
  t.equal(await refusal(local.api.sendMessage(1, 'a', button)), 'accepted');
  t.match(await refusal(api.sendMessage(1, 'a', button)), 'Wrong HTTP URL');
});

t.test('the webhook is reported as set, and a refused one leaves none', async (t) => {
  const { api } = await startSimulator(t);
  const hook = 'https://office.example:8443/hook';
  await api.setWebhook(hook, {
    certificate: new InputFile(Buffer.from('PEM'), 'site.pem'),
    ip_address: '192.0.2.7',
    allowed_updates: ['message'],
  });
  t.strictSame(await api.getWebhookInfo(), {
    url: hook,
    has_custom_certificate: true,
    pending_update_count: 0,
    max_connections: 40,
    ip_address: '192.0.2.7',
    allowed_updates: ['message'],
  });
  t.match(await refusal(api.setWebhook(hook, { secret_token: 'a b' })), 'unallowed characters');
  t.equal((await api.getWebhookInfo()).url, '');
  t.match(await refusal(api.setWebhook('https://office.example:8080')), 'only on ports');
  t.match(await refusal(api.setWebhook('http://office.example')), 'HTTPS URL must be provided');
});

t.test('a fault strikes the calls it names, as many times as ordered', async (t) => {
  await post('/users/3/messages', { text: 'a' });
  await post('/faults', { method: 'sendMessage', chatId: 3, answer: 429, retryAfter: 7, times: 1 });
  await post('/faults', { chatId: 3, answer: 'cut', after: true, times: 1 });
  await post('/faults', { chatId: 3, answer: 502 });
  t.equal(await refusal(api.sendMessage(1, 'another chat')), 'accepted');
  await t.rejects(api.sendMessage(3, 'a'), { error_code: 429, parameters: { retry_after: 7 } });
  t.equal(await refusal(api.sendMessage(3, 'arrives unacknowledged')), 'HttpError');
  for (const text of ['b', 'c']) t.equal(await refusal(api.sendMessage(3, text)), 'Bad Gateway');
  await call('DELETE', '/faults');

  await post('/faults', { answer: 'hang' });
  const hung = refusal(api.sendMessage(3, 'd'));
  await waitFor(async () => (await get('/calls?chatId=3')).length === 5, 'the hung call');
  await call('DELETE', '/faults');
  t.equal(await hung, 'HttpError');
  await api.sendMessage(3, 'e');
  const texts = (await get('/users/3/messages')).map(({ text }) => text);
  t.strictSame(texts, ['arrives unacknowledged', 'e']);
  const statuses = (await get('/calls?chatId=3')).map(({ status }) => status);
  t.strictSame(statuses, [429, null, 502, 502, null, 200]);
  t.match(await post('/faults', { answer: 'melt' }), { description: /answer: expected a status/ });
});

t.test('a chat gets a burst and then one message a second, and all chats thirty', async (t) => {
  const admitted = (pace, chats, nowMs) =>
    chats.filter((chat) => {
      try {
        pace.take(chat, nowMs);
        return true;
      } catch {
        return false;
      }
    }).length;
  const pace = new Pace();
  const [oneChat, manyChats] = [Array(100).fill(1), [...Array(100).keys()]];
  t.equal(admitted(pace, oneChat, 0), 5);
  t.equal(admitted(pace, oneChat, 1_000), 1);
  t.equal(admitted(pace, manyChats, 10_000), 30);
  t.equal(admitted(pace, manyChats, 10_500), 15);

  const paced = await startSimulator(t, { paced: true });
  await paced.post('/users/1/messages', { text: 'a' });
  const flood = async () => {
    for (let sent = 0; sent < 100; sent++) await paced.api.sendMessage(1, 'a');
  };
  await t.rejects(flood(), { error_code: 429, parameters: { retry_after: 1 } });
});

t.test('an upload can be read, and sent again by its id until that goes stale', async (t) => {
  const bytes = Buffer.alloc(2e6, 7);
  const { document } = await api.sendDocument(1, new InputFile(bytes, 'Акт 1.pdf'));
  t.match(document, { file_name: 'Акт 1.pdf', file_size: 2e6, mime_type: 'application/pdf' });
  const path = `/files/${document.file_id}`;
  t.ok(bytes.equals(Buffer.from(await (await fetch(url + path)).arrayBuffer())));
  const again = await api.sendDocument(1, document.file_id, { caption: 'Again' });
  t.match(again, { document, caption: 'Again' });
  const long = { caption: 'a'.repeat(1_025) };
  t.match(await refusal(api.sendDocument(1, document.file_id, long)), 'caption is too long');
  t.match(await refusal(api.sendVideo(1, document.file_id)), 'wrong file identifier');
  await call('DELETE', path);
  t.match(await refusal(api.sendDocument(1, document.file_id)), 'wrong file identifier');
  t.match(await refusal(api.sendAudio(1, new InputFile(Buffer.alloc(0)))), 'non-empty');
  t.match(await refusal(api.sendVideo(1, new InputFile(Buffer.alloc(53e6)))), 'Too Large');
});
