import { sql } from 'slonik';
import t from 'tap';
import { documentNews } from '../../../services/bot/notices/document-notice.ts';
import { TELEGRAM_VOICE } from '../../../services/bot/notices/telegram-voice.ts';
import { createReaders } from '../../../services/bot/reader.ts';
import { reminderNotice } from '../../../services/bot/reminders/reminder-notice.ts';
import { stuckNotice } from '../../../services/bot/reminders/stuck-notice.ts';
import { requestNews } from '../../../services/bot/requests/request-notice.ts';
import { HOST, permitFor } from '../../../services/domain/access/principal.ts';
import { readBoard } from '../../../services/domain/board/read-board.ts';
import { readProgress } from '../../../services/domain/board/read-progress.ts';
import { recordEvents } from '../../../services/domain/journal/events.ts';
import { leaseNotices } from '../../../services/domain/notices/lease-notices.ts';
import { settleNotices } from '../../../services/domain/notices/settle-notices.ts';
import { createCalendar } from '../../../services/domain/reminders/calendar.ts';
import { readCallList } from '../../../services/domain/reminders/call-list.ts';
import { chase } from '../../../services/domain/reminders/chase.ts';
import { remindersPolicy } from '../../../services/domain/reminders/policy.ts';
import { answerNothing } from '../../../services/domain/requests/account-requests.ts';
import { askClients } from '../../../services/domain/requests/ask-clients.ts';
import { returnItem } from '../../../services/domain/requests/judge-items.ts';
import { loadPolicies } from '../../../services/platform/config/policy.ts';
import { migrate, readMigrations } from '../../../services/platform/postgres/migrate.ts';
import { seedClients, seedDocuments } from '../../bot/seed.ts';
import { startDatabase } from '../../support/postgres.ts';
import { TEST_OFFICE } from '../../support/stack.ts';
import { whomToTell } from './whom-to-tell.ts';

const migrations = await readMigrations();
const boardAt = migrations.findIndex(({ name }) => name.includes('board'));
const { owner, connectAs, passwords } = await startDatabase(t, migrations.slice(0, boardAt));
const [old] = await seedClients(owner, 'old', 1, 100);
await seedDocuments(owner, [old.clientId], 3, { oweNotices: false });
await migrate(owner, migrations, passwords);

const database = await connectAs('talon_bot');
const policy = remindersPolicy.parse(loadPolicies({ reminders: remindersPolicy }).reminders);
const readerOf = createReaders(TEST_OFFICE);

// The office is at UTC+10. Day 0 is the Monday of next week, so that nothing is too old to chase.
const DAY_MS = 86_400_000;
const monday = (Math.floor(Date.now() / DAY_MS) + 8 - new Date().getUTCDay()) * DAY_MS;
const local = (day: number, hour: number) => new Date(monday + day * DAY_MS + (hour - 10) * 3.6e6);
let clock = local(0, 9);
const calendar = createCalendar(policy, 'Asia/Vladivostok');
const chasing = { database, policy, calendar, now: () => clock };
const HANDLERS = {
  reminder: reminderNotice(
    chasing,
    documentNews({ database, policy: { hideNames: false } as never }, TELEGRAM_VOICE, 'reminder'),
  ),
  'request-reminder': reminderNotice(
    chasing,
    requestNews({ database, policy: { hideNames: false } as never }, TELEGRAM_VOICE, 'reminder'),
  ),
  stuck: stuckNotice(chasing, TELEGRAM_VOICE),
};

function threeBotsChase(day: number, hour: number) {
  clock = local(day, hour);
  return Promise.all([1, 2, 3].map(() => chase(chasing)));
}

/** The messages that would go now, by Telegram id. */
async function send(kind: keyof typeof HANDLERS, outcome: 'sent' | 'failed' = 'sent') {
  const texts: [number, string][] = [];
  const { folding } = HANDLERS[kind];
  for (const lease of await leaseNotices(database, {
    kind,
    channel: 'telegram',
    folding,
    maxMessages: 100,
  })) {
    const { accountId: id, telegramId, notices } = lease;
    const worded = await HANDLERS[kind].word(readerOf({ id, telegramId, language: null }), notices);
    if (worded && !lease.blocked) {
      texts.push([telegramId, worded.message.text.toString()]);
      const eventOf = worded.eventOf && ((notice) => worded.eventOf(notice, outcome));
      await settleNotices(database, worded.covers ?? notices, outcome, eventOf);
    }
    await settleNotices(database, notices, 'dropped');
  }
  await owner.query(sql.unsafe`
    update events set at = ${clock.toISOString()}
    where type in ('reminded', 'reminder-refused') and at <= now()
  `);
  return texts.sort(([a], [b]) => a - b);
}
const remindedAt = async (day: number, hour: number) => {
  await threeBotsChase(day, hour);
  return (await send('reminder')).map(([telegramId]) => telegramId);
};
const calls = async () =>
  (await readCallList(database, HOST, policy, { limit: 100 })).items.map(
    ({ client, reasons, documents }) => `${client} ${reasons.join()} ${documents}`,
  );

const clients = await seedClients(owner, 'c', 6, 200);
const [silent, downloads, confirms, recalled, unbound, blocks] = clients;
const clientIds = clients.map(({ clientId }) => clientId);
await seedDocuments(owner, clientIds, 6, { oweNotices: false });
await seedDocuments(owner, [silent.clientId], 6, { oweNotices: false });
await owner.query(sql.unsafe`
  update documents set created_at = ${local(0, 23).toISOString()} where client_id <> ${old.clientId}
`);
await owner.query(sql.unsafe`update bindings set created_at = now() - interval '1 year'`);
await owner.query(sql.unsafe`
  with account as (insert into accounts (telegram_id) values (900) returning id)
  insert into staff (name, role, account_id) select 'Bookkeeper', 'sender', id from account
`);

await t.test('nothing goes before the wait is over, at night, or while paused', async (t) => {
  t.same(await remindedAt(1, 17), []);
  t.same(await remindedAt(2, 8), []);
  await owner.query(sql.unsafe`insert into pause (backup_at) values (now())`);
  await threeBotsChase(2, 9);
  await owner.query(sql.unsafe`delete from pause`);
  t.same(await send('reminder'), []);
});

await t.test('each account gets one message a day, and none of older documents', async (t) => {
  await threeBotsChase(2, 10);
  const texts = await send('reminder');
  t.same(
    texts.map(([telegramId]) => telegramId),
    clients.map(({ telegramId }) => telegramId),
  );
  t.match(texts[0][1], /^Reminder: 7 documents.*and 2 more/s);
  t.same(await remindedAt(2, 11), []);
  t.same(await remindedAt(3, 9), []);
  const filter = { clientId: old.clientId, timeZone: 'UTC' };
  t.equal(
    (await readBoard(owner, HOST, filter, { limit: 9 })).items.length,
    3,
    'those are on the board',
  );
});

await t.test('a reminder that is held up past closing time waits for Monday', async (t) => {
  await threeBotsChase(4, 17);
  t.ok(await owner.exists(sql.unsafe`select from notices where settled_at is null`));
  clock = local(4, 18);
  t.same(await send('reminder'), []);
  t.same(await remindedAt(5, 12), []);
});

await t.test(
  'a download, a confirmation, a recall or an unbinding stops one that is owed',
  async (t) => {
    await threeBotsChase(7, 9);
    for (const [{ clientId, accountId }, type] of [
      [downloads, 'sent'],
      [confirms, 'confirmed'],
    ] as const) {
      const documentId = await owner.oneFirst(
        sql.unsafe`select id from documents where client_id = ${clientId}`,
      );
      await recordEvents(owner, [{ type, clientId, accountId, documentId }]);
    }
    for (const change of [
      sql.unsafe`update documents set recalled_at = now() where client_id = ${recalled.clientId}`,
      sql.unsafe`delete from bindings where client_id = ${unbound.clientId}`,
    ]) {
      await owner.query(change);
    }
    t.same(await remindedAt(7, 9), [silent.telegramId, blocks.telegramId]);
    await owner.query(
      sql.unsafe`update accounts set blocked_at = now() where id = ${blocks.accountId}`,
    );
    t.same(await calls(), ['c-5 no-account 1', 'c-6 blocked 1']);
    t.same(await send('stuck'), []);
  },
);

await t.test('reminders end in the call list, and staff hear once, by day', async (t) => {
  t.same(await remindedAt(9, 17), []);
  t.same(await calls(), ['c-1 ran-out 7', 'c-5 no-account 1', 'c-6 blocked 1']);
  clock = local(9, 19);
  t.same(await send('stuck'), []);
  t.same(await remindedAt(10, 9), []);
  const texts = await send('stuck');
  t.equal(texts.length, 1);
  t.match(texts[0], [900, /c-1 \(c-1\)\n.*no reminders are left\. Documents: 7/]);
  t.same(await remindedAt(14, 9), []);
  t.same(await send('stuck'), []);
});

await t.test('reminders that Telegram refuses end in the call list too', async (t) => {
  const [{ clientId }] = await seedClients(owner, 'refused', 1, 300);
  await seedDocuments(owner, [clientId], 1, { oweNotices: false });
  await owner.query(sql.unsafe`
    update documents set created_at = ${local(21, 12).toISOString()} where client_id = ${clientId}
  `);
  const tries = [];
  for (const day of [22, 23, 24, 25, 28, 29]) {
    await threeBotsChase(day, 9);
    tries.push((await send('reminder', 'failed')).length);
  }
  t.same(tries, [0, 1, 0, 1, 0, 0]);
  t.equal((await calls()).at(-1), 'refused-1 ran-out 1');
  const { items } = await readBoard(owner, HOST, { clientId, timeZone: 'UTC' }, { limit: 1 });
  t.match(items, [{ stage: 'waiting', remindedAt: null }], 'it does not count as told');
});

await t.test('a document for chosen accounts is a reminder to them alone', async (t) => {
  const [director, keeper] = await seedClients(owner, 'chosen', 2, 400);
  const { clientId } = director;
  await seedDocuments(owner, [clientId], 1, { oweNotices: false });
  await owner.query(sql.unsafe`
    with moved as (update bindings set client_id = ${clientId} where account_id = ${keeper.accountId})
    update documents
    set created_at = ${local(28, 12).toISOString()}, chosen_ids = array[${director.accountId}::bigint]
    where client_id = ${clientId}
  `);
  t.same(await remindedAt(30, 9), [director.telegramId]);
  await send('stuck');
});

await t.test('a client is off the call list while its new account is being reminded', async (t) => {
  const [newcomer] = await seedClients(owner, 'newcomer', 1, 350);
  await owner.query(sql.unsafe`
    update bindings
    set client_id = (select id from clients where code = 'refused-1'), created_at = ${local(35, 12).toISOString()}
    where account_id = ${newcomer.accountId}
  `);
  const days = [];
  for (const day of [36, 37, 38, 39, 42, 43]) {
    const isReminded = (await remindedAt(day, 9)).includes(newcomer.telegramId);
    const isListed = (await calls()).includes('refused-1 ran-out 1');
    days.push(`${isReminded ? 'reminder' : ''}${isListed ? 'call' : ''}`);
  }
  t.same(days, ['', 'reminder', '', 'reminder', '', 'call']);
  await send('stuck');
});

await t.test('a stuck client is reported to its own member, or else to all who reach it', (t) =>
  whomToTell(t, owner, () => threeBotsChase(43, 10).then(() => send('stuck'))),
);

await t.test(
  "after all that, the board's counts are those of its rows, for any dates",
  async (t) => {
    for (const timeZone of ['Asia/Vladivostok', 'UTC', 'America/Los_Angeles']) {
      const dates = [undefined, ...[0, 1].map((day) => calendar.dateOf(local(day, 12)))];
      for (const filter of dates.flatMap((from) => dates.map((to) => ({ from, to, timeZone })))) {
        const { counts } = await readProgress(database, HOST, filter);
        const { items } = await readBoard(owner, HOST, filter, { limit: 100 });
        t.same(
          Object.entries(counts)
            .flatMap(([stage, count]) => Array(count).fill(stage))
            .sort(),
          items.map(({ stage }) => stage).sort(),
        );
      }
    }
  },
);

await t.test(
  'a request is reminded of from one wait before its date, and then needs a call',
  async (t) => {
    const [{ clientId, accountId, telegramId }] = await seedClients(owner, 'asked', 1, 7_000);
    const permit = permitFor(HOST, 'request');
    const monday = 70;
    const dueOn = calendar.dateOf(local(monday + 4, 12));
    await askClients(owner, permit, {
      clientIds: [clientId],
      title: 'March',
      note: null,
      items: ['Acts', 'Receipts'],
      dueOn,
    });
    const [acts] = await owner.anyFirst(sql.unsafe`select id from request_items order by place`);
    await answerNothing(database, accountId, { itemId: acts, isNothing: true });
    // It was asked for longer ago than any document is chased.
    await owner.query(
      sql.unsafe`update sendings set created_at = now() - interval '50 days' where due_on is not null`,
    );
    await owner.query(sql.unsafe`insert into board_changes (client_id) values (${clientId})`);

    const days = [];
    const ownCalls = async () => (await calls()).filter((line) => line.startsWith('asked'));
    for (const day of [0, 1, 2, 3, 4, 7, 8]) {
      await threeBotsChase(monday + day, 10);
      const texts = await send('request-reminder');
      days.push([day, texts.map(([id]) => id), await ownCalls()]);
    }
    t.same(days, [
      [0, [], []],
      [1, [], []],
      [2, [telegramId], []],
      [3, [], []],
      [4, [telegramId], []],
      [7, [], []],
      [8, [], ['asked-1 ran-out 1']],
    ]);

    await returnItem(owner, permit, acts, 'There were sales.');
    await threeBotsChase(monday + 9, 10);
    t.match(
      await send('request-reminder'),
      [[telegramId, 'There were sales.']],
      'a returned item is chased afresh',
    );
  },
);
