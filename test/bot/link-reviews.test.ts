import { sql } from 'slonik';
import t from 'tap';
import { readProspect } from '../../services/domain/links/issuing/prospect.ts';
import { readLinkReports } from '../../services/domain/links/storage/link-report.ts';
import { isDownloadRush } from '../../services/domain/notices/download-rush.ts';
import { leaseNotices } from '../../services/domain/notices/lease-notices.ts';
import { recordShown, reviewLinkMessages } from '../../services/domain/notices/link-reviews.ts';
import { settleNotices } from '../../services/domain/notices/settle-notices.ts';
import { migrate, readMigrations } from '../../services/platform/postgres/migrate.ts';
import { shippedTerms } from '../support/deliveries.ts';
import { startDatabase } from '../support/postgres.ts';
import { seedDocuments } from './seed.ts';

const ACCOUNTS = 40;

/** As the release that ends at migration 0045 left them: five links for each account. */
const STORED = `
  insert into clients (code, name) values ('a', 'First');
  insert into accounts (telegram_id) select generate_series(1, ${ACCOUNTS});
  insert into bindings (account_id, client_id) select a.id, c.id from accounts a, clients c;
  insert into link_policies values ('terms', '${JSON.stringify(shippedTerms())}');
  insert into documents (
    id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key, recalled_at
  )
  select gen_random_uuid(), id, kind, kind, '', 1, '', '', case when kind = 'recalled' then now() end
  from clients, unnest('{live,expired,exhausted,sent,recalled}'::text[]) kind;
  insert into links (
    token_hash, account_id, document_id, policy_hash, request_key, counted, message, message_id,
    expires_at, revoked_at, revoked_reason, state, spent_at, sent_at
  )
  select sha256((a.id || d.name)::bytea), a.id, d.id, 'terms', '', false, 'delivered', 1,
    now() + case when d.name = 'expired' then interval '-1h' else interval '1h' end,
    recalled_at, case when d.name = 'recalled' then d.name end,
    case when sent is not null then 'spent' when d.name = 'exhausted' then d.name else 'free' end,
    sent, sent
  from accounts a, documents d,
    lateral (select case when d.name in ('sent', 'recalled') then now() end) as spending (sent);
`;

const migrations = await readMigrations();
const stored = { name: '0045-stored-rows.sql', script: STORED };
const released = migrations.filter(({ name }) => name < '0046');
const { owner, connectAs } = await startDatabase(t, [...released, stored]);
await migrate(owner, [...migrations, stored]);
const [bot, issuer] = [await connectAs('talon_bot'), await connectAs('talon_issuer')];

const rewritten: string[] = [];

/** Does what the dispatcher would with the rewrites that are owed, and gives them. */
async function rewriteOwed() {
  const leases = await leaseNotices(bot, {
    kind: 'link-changed',
    channel: 'telegram',
    maxMessages: 1_000,
  });
  const notices = leases.flatMap((lease) => lease.notices);
  for (const report of await readLinkReports(
    bot,
    notices.map(({ linkId }) => linkId),
  )) {
    rewritten.push(report.link.name);
    await recordShown(bot, report);
  }
  await settleNotices(bot, notices, 'sent');
  return notices;
}

async function prospectOf(name: string) {
  const documentId = await owner.oneFirst(
    sql.unsafe`select id from documents where name = ${name}`,
  );
  return (await readProspect(issuer, { accountId: 1, documentId })).kind;
}

await t.test('after a restore, nothing is reviewed and no link is offered', async (t) => {
  await owner.query(sql.unsafe`insert into pause (backup_at) values (now())`);
  await reviewLinkMessages(bot);
  t.same(await rewriteOwed(), []);
  t.equal(await prospectOf('expired'), 'paused');
  await owner.query(sql.unsafe`delete from pause`);
  t.equal(await prospectOf('expired'), 'open');
});

await t.test('while a month end is being announced, rewrites only trickle', async (t) => {
  const clientId = await owner.oneFirst(sql.unsafe`select id from clients`);
  await seedDocuments(owner, [clientId], 1, { oweNotices: true });
  for (let round = 0; round < 10; round++) await reviewLinkMessages(bot);
  t.equal((await rewriteOwed()).length, 2);
  await owner.query(sql.unsafe`delete from notices where kind = 'document'`);
});

await t.test(
  "each of the release's outdated messages is rewritten once, and no other",
  async (t) => {
    const due = sql.unsafe`select from link_reviews where due_at <= now()`;
    for (let round = 0; round < 100 && (await owner.exists(due)); round++) {
      await reviewLinkMessages(bot);
      await rewriteOwed();
    }
    t.notOk(await owner.exists(due));
    const names = ['exhausted', 'expired', 'recalled'];
    t.same(
      rewritten.sort(),
      names.flatMap((name) => Array(ACCOUNTS).fill(name)),
    );
    const waiting = sql.unsafe`
    select count(*) from link_reviews join links on id = link_id and due_at - expires_at < '1 s'
  `;
    t.equal(await owner.oneFirst(waiting), ACCOUNTS, 'a live link waits for its expiry');
  },
);

await t.test('a deletion is not called a recall, nor a recall a deletion', async (t) => {
  await owner.query(sql.unsafe`
    update documents set deleted_at = now(), recalled_at = coalesce(recalled_at, now())
  `);
  t.same([await prospectOf('sent'), await prospectOf('recalled')], ['deleted', 'recalled']);
});

await t.test('downloads are in a rush only while they end faster than 30 a second', async (t) => {
  // In one transaction the clock stands still.
  await owner.transaction(async (tx) => {
    const owe = (kind: string, count: number, age = '0s') =>
      tx.query(sql.unsafe`
        insert into notices (kind, account_id, created_at, due_at)
        select ${kind}, 1, at, at from generate_series(1, ${count}::int),
          lateral (select now() - ${age}::interval) as moment (at)
      `);
    await owe('document', 100);
    await owe('link-used', 100, '4s');
    await owe('link-used', 9);
    t.notOk(await isDownloadRush(tx), 'neither a month end nor a backlog is one');
    await owe('link-used', 1);
    t.ok(await isDownloadRush(tx));
    await tx.query(sql.unsafe`update notices set settled_at = now(), outcome = 'sent'`);
    t.ok(await isDownloadRush(tx), 'even if the bot has kept up with it so far');
    await tx.query(sql.unsafe`update notices set created_at = created_at - interval '1s'`);
    t.notOk(await isDownloadRush(tx), 'a few at once are soon over');
    await owe('link-used', 90, '2s');
    t.ok(await isDownloadRush(tx), 'a long rush outlasts a stall');
    await tx.query(
      sql.unsafe`update notices set due_at = now(), created_at = now() - interval '1m'`,
    );
    t.notOk(await isDownloadRush(tx), 'nor are old notices that fall due again');
    await owe('link-used', 100, '-1h');
    t.notOk(await isDownloadRush(tx), 'nor is a clock that was set back');
  });
});
