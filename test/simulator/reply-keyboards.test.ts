import { Keyboard } from 'grammy';
import t from 'tap';
import { createChat } from '../support/chat.ts';
import { BOT, startSimulator } from './start-simulator.ts';

const { url, api, get, post } = await startSimulator(t);

const ASK = {
  keyboard: [[{ text: 'Share', request_contact: true }], [{ text: 'Later' }]],
  one_time_keyboard: true,
  resize_keyboard: true,
};
const REMOVE = { remove_keyboard: true } as const;
const INLINE = { inline_keyboard: [[{ text: 'Open', callback_data: 'open' }]] };
const refused = (reason) => ({ error_code: 400, description: `Bad Request: ${reason}` });
const send = (chatId, reply_markup?) => api.sendMessage(chatId, 'Hello', { reply_markup });

async function startChat(id) {
  const chat = createChat(url, id);
  await chat.send('/start');
  return chat;
}

t.test('a keyboard stays in its own chat until it is replaced or removed', async (t) => {
  const [chat, other] = [await startChat(1), await startChat(2)];
  await send(1, new Keyboard().requestContact('Share').row().text('Later').oneTime().resized());
  await chat.shareContact('12025550143');
  await send(1);
  await send(1, INLINE);
  await send(1, { keyboard: [[], ['']] });
  t.strictSame(await chat.keyboard(), ASK);
  t.equal(await other.keyboard(), null);

  await send(1, { keyboard: [['Yes']], ...INLINE, ...REMOVE });
  t.strictSame(await chat.keyboard(), { keyboard: [[{ text: 'Yes' }]] });
  await send(1, REMOVE);
  t.equal(await chat.keyboard(), null);
});

t.test('a message shows no reply keyboard or removal, and cannot be edited', async (t) => {
  await startChat(3);
  for (const markup of [ASK, REMOVE, { ...ASK, ...INLINE }]) {
    const message = await send(3, markup);
    t.notOk('reply_markup' in message);
    const editing = api.editMessageText(3, message.message_id, 'Changed');
    await t.rejects(editing, refused("message can't be edited"));
  }
});

t.test('an edit takes only an inline keyboard', async (t) => {
  const chat = await startChat(4);
  const { message_id } = await send(4, INLINE);
  for (const method of ['editMessageText', 'editMessageReplyMarkup']) {
    for (const reply_markup of [ASK, REMOVE]) {
      const edit = { chat_id: 4, message_id, text: 'Changed', reply_markup };
      t.match(await post(`/bot${BOT.token}/${method}`, edit), refused('inline keyboard expected'));
    }
  }
  t.equal(await chat.keyboard(), null);
});

t.test('a keyboard goes with its message, and with no other', async (t) => {
  const chat = await startChat(5);
  const [older, newer] = [await send(5, { keyboard: [['Old']] }), await send(5, ASK)];
  await api.deleteMessage(5, older.message_id);
  t.strictSame(await chat.keyboard(), ASK);
  await api.deleteMessage(5, newer.message_id);
  t.equal(await chat.keyboard(), null);
});

t.test('a group may have a keyboard, but is not asked for a number', async (t) => {
  await post('/users/6/messages', { text: 'hi', chat: { id: -6 } });
  await send(-6, { keyboard: [['Yes']] });
  await t.rejects(send(-6, ASK), refused('phone number can be requested in private chats only'));
  t.strictSame(await get('/users/-6/keyboard'), { keyboard: [[{ text: 'Yes' }]] });
});

t.test('a keyboard is cut to 12 buttons a row and 300 in all', async (t) => {
  const chat = await startChat(9);
  await send(9, { keyboard: [['a'], ...Array(30).fill(Array(13).fill('b'))] });
  const lengths = (await chat.keyboard()).keyboard.map((row) => row.length);
  t.strictSame(lengths, [1, ...Array(24).fill(12), 11]);
});

t.test('a malformed keyboard is refused, and nothing is sent', async (t) => {
  const chat = await startChat(7);
  for (const markup of [
    [['Yes']],
    { keyboard: ['Yes'] },
    { keyboard: [[5]] },
    { keyboard: [[{ request_contact: true }]] },
    { keyboard: [[{ text: 'Share', request_contact: 'yes' }]] },
    { remove_keyboard: 'yes' },
  ]) {
    await t.rejects(send(7, markup), { error_code: 400 }, JSON.stringify(markup));
  }
  t.strictSame(await chat.messages(), []);
});

t.test('a keyboard survives a change of language and a restart', async (t) => {
  const stateFile = `${t.testdir()}/state.json`;
  const first = await startSimulator(t, { stateFile });
  await first.post('/users/8/messages', { text: '/start' });
  await first.api.sendMessage(8, 'Hello', { reply_markup: ASK });
  const second = await startSimulator(t, { stateFile, site: first.site });
  await second.post('/users/8/messages', { text: 'hi', language_code: 'ru' });
  t.strictSame(await second.get('/users/8/keyboard'), ASK);
});
