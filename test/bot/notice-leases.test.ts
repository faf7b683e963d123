import { sql } from 'slonik';
import t from 'tap';
import { leaseNotices } from '../../services/domain/notices/lease-notices.ts';
import {
  postponeNotices,
  pruneNotices,
  settleNotices,
} from '../../services/domain/notices/settle-notices.ts';
import { startDatabase } from '../support/postgres.ts';
import { seedClients, seedDocuments } from './seed.ts';

const { owner, connectAs } = await startDatabase(t);
const bot = await connectAs('talon_bot');
const clientIds = (await seedClients(owner, 'client', 40, 0)).map(({ clientId }) => clientId);

const AT_ONCE = { version: 1, quietFor: 0, waitAtMost: 0 } as const;
const lease = (folding?) =>
  leaseNotices(bot, { kind: 'document', channel: 'telegram', folding, maxMessages: 3 });
const owe = (count: number, clients = 1) =>
  seedDocuments(owner, clientIds.slice(0, clients), count, { oweNotices: true });
const update = (change) => owner.query(sql.unsafe`update notices set ${change}`);
const count = (table: string) =>
  owner.oneFirst(sql.unsafe`select count(*) from ${sql.identifier([table])}`);

t.beforeEach(() => owner.query(sql.unsafe`truncate notices`));

for (const [folding, messages] of [
  [AT_ONCE, 40],
  [undefined, 200],
] as const) {
  t.test(
    `eight dispatchers share ${messages} messages, and none splits or repeats one`,
    async (t) => {
      await owe(200, 40);
      const leases = [];
      const dispatcher = async () => {
        for (let some; (some = await lease(folding)).length > 0;) leases.push(...some);
      };
      await Promise.all(Array.from({ length: 8 }, dispatcher));
      await dispatcher();
      const ids = leases.flatMap(({ notices }) => notices.map(({ id }) => id));
      t.same([leases.length, ids.length, new Set(ids).size], [messages, 200, 200]);
    },
  );
}

t.test('a burst waits for quiet, but not for ever', async (t) => {
  const policy = { version: 1, quietFor: 600_000, waitAtMost: 3_600_000 };
  await owe(1);
  await update(sql.fragment`created_at = now() - interval '30 min'`);
  await owe(1);
  t.same(await lease(policy), []);
  await update(sql.fragment`created_at = created_at - interval '11 min'`);
  t.equal((await lease(policy))[0].notices.length, 2, 'quiet for long enough');

  await update(sql.fragment`due_at = now(), created_at = now() - interval '61 min'`);
  await owe(1);
  t.equal((await lease(policy))[0].notices.length, 3, 'the first has waited long enough');
});

t.test('a lapsed lease is leased again, and the journal still gets one event', async (t) => {
  await owe(1);
  const [slow] = await lease(AT_ONCE);
  await update(sql.fragment`due_at = now()`);
  const [next] = await lease(AT_ONCE);
  for (const { notices } of [next, slow]) {
    await settleNotices(bot, notices, 'sent', () => ({ type: 'notified' }));
  }
  t.equal(await count('events'), 1);
});

t.test('retries stay a minute apart for days, then end', async (t) => {
  await owe(1);
  const [{ notices }] = await lease(AT_ONCE);
  await update(sql.fragment`tries = 5000`);
  t.equal(await postponeNotices(bot, notices), 0);
  t.ok(
    await owner.exists(sql.unsafe`select from notices where due_at <= now() + interval '1 min'`),
  );
  await update(sql.fragment`tries = 9999`);
  t.equal(await postponeNotices(bot, notices), 1);
  t.equal(await owner.oneFirst(sql.unsafe`select outcome from notices`), 'failed');
});

t.test('pruning takes only what was settled long ago', async (t) => {
  await owe(1);
  await update(sql.fragment`settled_at = now() - interval '8 days', outcome = 'sent'`);
  await owe(2, 2);
  await update(sql.fragment`created_at = now() - interval '30 days'`);
  await settleNotices(bot, (await lease(AT_ONCE))[0].notices, 'sent');
  await pruneNotices(bot, new AbortController().signal);
  t.equal(await count('notices'), 2);
});
