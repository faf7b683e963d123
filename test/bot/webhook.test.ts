import { sql } from 'slonik';
import t from 'tap';
import { UPDATES_PER_WINDOW } from '../../services/bot/flood-limit.ts';
import { WEBHOOK_PATH } from '../../services/platform/telegram/webhook.ts';
import { call } from '../support/api.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { ask, controls, NO_NOTICES } from './telegram.ts';

const stack = await startStack(t, { policies: NO_NOTICES, paced: true });
const telegram = controls(stack);
const updates = (outcome: string) =>
  telegram.metric(`talon_webhook_updates_total{outcome="${outcome}"}`);

async function post(body: unknown, secret: string | null = stack.webhookSecret) {
  const { status } = await call(stack.publicUrl + WEBHOOK_PATH, {
    method: 'POST',
    headers: secret === null ? {} : { 'x-telegram-bot-api-secret-token': secret },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  return status;
}
const from = { id: 1, is_bot: false, first_name: 'Example' };
const message = { message_id: 1, date: 1, from, chat: { id: 1, type: 'private' }, text: 'hello' };
const answered = (chat, text: string) =>
  waitFor(async () => (await chat.messages()).find((m) => m.text.includes(text)), text);

t.test('without the secret an update is counted and changes nothing', async (t) => {
  t.equal(await updates('unauthorized'), 0);
  for (const secret of [null, '', 'wrong', `${stack.webhookSecret}x`]) {
    t.equal(await post({ update_id: 1, message }, secret), 401);
  }
  t.equal(await post('{not json', null), 401);
  t.equal(await updates('unauthorized'), 5);
  t.equal(await stack.database.oneFirst(sql.unsafe`select count(*) from accounts`), 0);
});

t.test('a malformed update is refused, and an unknown kind is accepted', async (t) => {
  const malformed = [
    '',
    '{not json',
    'null',
    '['.repeat(100_000),
    `{"update_id":1,"future_kind":${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
    { update_id: 1, future_kind: Array(300_000).fill({}) },
    { update_id: 1, message: { ...message, entities: Array(300_000).fill({}) } },
    { message },
    { update_id: 1, message: { ...message, chat: null } },
    { update_id: 1, message: { ...message, text: 7 } },
    { update_id: 1, callback_query: { id: '1' } },
  ];
  for (const body of malformed) t.equal(await post(body), 400);
  t.equal(await updates('malformed'), malformed.length);
  t.equal(await post({ update_id: 2, future_kind: {} }), 200);
  t.equal(await post({ update_id: 3, edited_message: message }), 200);
  t.equal(await post({ update_id: 4, callback_query: { id: '1', from, data: 'inbox' } }), 200);
});

t.test('a passing failure of Telegram has the update sent again', async (t) => {
  const faults = [{ answer: 502 }, { answer: 'hang' }, { answer: 429, retryAfter: 30 }];
  for (const [n, fault] of faults.entries()) {
    const chat = stack.chat(10 + n);
    await telegram.fault({ ...fault, chatId: chat.telegramId, times: 1 });
    t.has(await chat.send('/help'), { status: 503 });
    await answered(chat, 'I hand out');
  }
  await telegram.fault({ answer: 429, chatId: 15, times: 1 });
  t.has(await stack.chat(15).send('/help'), { status: 200 }, 'a short 429 is sat out');
  t.notMatch(await stack.logs('bot'), stack.botToken);
});

t.test('a refusal that would recur holds nothing up', async (t) => {
  for (const answer of [400, 403]) {
    await telegram.fault({ answer, chatId: answer, times: 1 });
    t.has(await stack.chat(answer).send('/help'), { status: 200 });
  }
  const blocked = sql.unsafe`select telegram_id from accounts where blocked_at is not null`;
  t.same(await stack.database.anyFirst(blocked), [403]);
  await stack.chat(403).send('/help');
  t.same(await stack.database.anyFirst(blocked), []);
});

t.test('an update that always fails is given up, with an apology', async (t) => {
  const chat = stack.chat(20);
  await stack.database.query(sql.unsafe`revoke select on staff from talon_bot`);
  t.has(await chat.send('/documents'), { status: 503 });
  await chat.send('/language');
  await answered(chat, 'Choose a language');
  t.match((await chat.messages())[0].text, 'Something went wrong');
  t.equal(await updates('abandoned'), 1);
  await stack.database.query(sql.unsafe`grant select on staff to talon_bot`);
});

t.test('a flood is dropped, with one warning, and others are served', async (t) => {
  const chat = stack.chat(30);
  let served = 0;
  while ((await telegram.metric('talon_flooded_updates_total')) < 3 && served < 500) {
    if ((await chat.tap(1, 'stale')).answer?.text) served++;
  }
  t.ok(served >= UPDATES_PER_WINDOW && served < 500);
  t.match((await chat.messages())[0].text, 'too many requests');
  t.ok((await chat.messages()).length < 3);
  t.match((await ask(stack.chat(31), '/help')).text, 'I hand out');
});

t.test('with Postgres down no update is given up, and none needs a restart', async (t) => {
  t.setTimeout(180_000);
  const chat = stack.chat(40);
  const [pid, deferred] = [stack.pids.bot, await updates('deferred')];
  await stack.stop('postgres');
  t.has(await chat.send('/documents'), { status: 503 });
  await waitFor(async () => (await updates('deferred')) >= deferred + 4, 'four tries', 90_000);
  await stack.start('postgres');
  await answered(chat, 'open the invitation');
  t.equal(stack.pids.bot, pid);
});
