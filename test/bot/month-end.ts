import { sql } from 'slonik';
import type { Test } from 'tap';
import { MAX_IN_FLIGHT } from '../../services/bot/notices/telegram-carrier.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { seedClients, seedDocuments } from './seed.ts';
import { controls } from './telegram.ts';

/** A burst to many chats, with 429s, five 403s and a SIGKILL midway. Returns the calls it took. */
export async function monthEnd(t: Test, stack: Stack, size: { documents: number; chats: number }) {
  t.setTimeout(240_000);
  const { database } = stack;
  const telegram = controls(stack);
  const clients = await seedClients(database, 'month-end', size.chats, 700_000);
  const chats = clients.map(({ telegramId }) => telegramId);
  const accounts = sql.array(
    clients.map(({ accountId }) => accountId),
    'int8',
  );
  // The simulator, like Telegram, lets a bot write only to those who wrote first.
  for (const id of chats) await telegram.post(`/users/${id}/unblock`);

  const blocked = [0, 7, 14, 21, size.chats - 1].map((n) => chats[n]);
  for (const chatId of blocked) await telegram.fault({ chatId, answer: 403 });
  for (const n of [3, 18, 30]) await telegram.fault({ chatId: chats[n], answer: 429, times: 2 });
  const stuck = chats[size.chats / 2];
  await telegram.fault({ chatId: stuck, answer: 'hang' });

  const clientIds = clients.map(({ clientId }) => clientId);
  await seedDocuments(database, clientIds, size.documents, { oweNotices: true });
  await waitFor(async () => (await telegram.calls(`chatId=${stuck}`)).length, 'midway', 90_000);
  await stack.stop('bot', 'SIGKILL');
  await telegram.clearFaults();
  for (const chatId of blocked) await telegram.fault({ chatId, answer: 403 });
  await stack.start('bot');

  const owed = sql.unsafe`select from notices where settled_at is null and account_id = any(${accounts})`;
  await waitFor(async () => !(await database.exists(owed)), 'every notice', 120_000);

  const events = await database.any(sql.unsafe`
    select type, count(*) as events, count(distinct document_id) as documents,
      count(distinct account_id) as accounts
    from events where account_id = any(${accounts}) group by type order by type
  `);
  t.has(events, [
    { type: 'blocked', accounts: 5 },
    { type: 'notified', accounts: size.chats - 5 },
  ]);
  t.equal(events[0].events + events[1].events, size.documents, 'one event for each document');
  t.equal(events[0].documents + events[1].documents, size.documents, 'none lost');
  const flagged = await database.anyFirst(sql.unsafe`
    select telegram_id from accounts where blocked_at is not null and id = any(${accounts}) order by 1
  `);
  t.same(flagged, blocked);

  const counts = [];
  for (const id of chats) counts.push((await stack.chat(id).messages()).length);
  t.same(
    chats.filter((_, n) => counts[n] === 0),
    blocked,
    'everybody else has a message',
  );
  const repeated = counts.filter((count) => count > 1).length;
  t.ok(repeated < MAX_IN_FLIGHT, `only messages in flight at the kill came twice: ${repeated}`);
  return (await telegram.calls('method=sendMessage')).filter((c) => chats.includes(c.chatId));
}
