/**
 * Keeps each link's message true. Whatever may outdate one queues a *review* in `link_reviews`:
 * a trigger does for a change of rights, and each review does for the next change by time alone.
 * A review compares the link's state with what its message shows, and owes a notice if they differ.
 * A download queues none: the commit that ends it owes its notice directly.
 */
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { IS_PAUSED } from '../backups/pause.ts';
import { endingOf, hasLostDocument } from '../links/issuing/ending.ts';
import { hasPartialCopy } from '../links/rules/broken-bundle.ts';
import { readLinkReports, type LinkReport } from '../links/storage/link-report.ts';
import { isDownloadRush } from './download-rush.ts';

/** Reviews in one round, less the rewrites still owed. */
const AT_ONCE = 30;
/** With this many other notices due, as at month end, rewrites only trickle. */
const RUSH = 20;
const AT_ONCE_IN_A_RUSH = 2;
/** Telegram takes a message a second in one chat, and news must not queue there behind rewrites. */
const AT_ONCE_FOR_ACCOUNT = 3;
const CANDIDATES = 300;

/** All that a rewritten message depends on. Null while the message must keep its token. */
function stateToShow({ link, prospect, confirmed }: LinkReport): string | null {
  const ending = endingOf(link);
  if (!ending) return null;
  const ofBundle = link.bundle ? [hasLostDocument(link), hasPartialCopy(link)] : [];
  return JSON.stringify([ending, prospect, confirmed && link.spentAt !== null, ...ofBundle]);
}

function nextChangeByTime({ link, prospect }: LinkReport): number | null {
  if (!endingOf(link)) return link.expiresAt;
  return prospect.kind === 'limit' ? prospect.until : null;
}

/** The latest due go first, so that a fresh change does not wait behind a backlog. */
function takeDueReviews(tx: Queries): Promise<readonly number[]> {
  return tx.anyFirst(sql.type(z.object({ linkId: z.number() }))`
    with owed as (
      select account_id, tries from notices where settled_at is null and kind = 'link-changed'
    ),
    due as (
      select link_id, account_id, max(due_at) as due_at
      from (
        select link_id, due_at, (select account_id from links where id = link_id) from link_reviews
        where due_at <= now() order by due_at desc limit ${CANDIDATES}
      ) latest
      where not exists (select from owed where account_id = latest.account_id)
      group by link_id, account_id
    ),
    chosen as (
      select link_id
      from (select *, row_number() over (partition by account_id order by due_at desc) from due) due
      where row_number <= ${AT_ONCE_FOR_ACCOUNT} or account_id is null
      order by due_at desc
      limit greatest(0, case
        when exists (
          select from notices
          where settled_at is null and due_at <= now() and kind <> 'link-changed' offset ${RUSH}
        ) then ${AT_ONCE_IN_A_RUSH}::int
        else ${AT_ONCE}::int
      end - (select count(*) from owed where tries = 0))
    )
    delete from link_reviews
    where link_id = any(array(select link_id from chosen)) and due_at <= now()
    returning link_id
  `);
}

/**
 * One round of reviews. They wait, as their rewrites would, during a rush of downloads, and after a
 * restore until the pause is lifted.
 */
export async function reviewLinkMessages(database: Database): Promise<'rush' | undefined> {
  const isAnyDue = await database.oneFirst(sql.prepared(
    'any_link_review',
    z.object({ isDue: z.boolean() }),
  )`
    select coalesce(min(due_at) <= now(), false) and not ${IS_PAUSED} as is_due from link_reviews
  `);
  if (!isAnyDue) return undefined;
  if (await isDownloadRush(database)) return 'rush';
  await database.transaction(async (tx) => {
    const ids = await takeDueReviews(tx);
    if (ids.length === 0) return;
    const findings = (await readLinkReports(tx, ids)).map((report) => ({
      id: report.link.id,
      outdated: (stateToShow(report) ?? report.shown) !== report.shown,
      next: nextChangeByTime(report),
    }));
    await tx.query(statement`
      with finding as (
        select id, outdated, to_timestamp(next / 1000) as next
        from json_to_recordset(${JSON.stringify(findings)}::json)
          as finding (id bigint, outdated boolean, next float8)
      ),
      later as (
        insert into link_reviews
        select id, next from finding
        where next is not null
          and not exists (select from link_reviews where link_id = id and due_at = next)
      )
      insert into notices (kind, account_id, document_id, link_id)
      select 'link-changed', account_id, document_id, id from finding join links using (id)
      where outdated and not exists (
        select from notices n
        where n.account_id = links.account_id and n.link_id = links.id and n.settled_at is null
      )
    `);
  });
  return undefined;
}

/**
 * Call it after a rewrite. The state may have changed meanwhile, so it queues one more review. That
 * one seldom finds anything, and is dated back to let others go first.
 */
export async function recordShown(queries: Queries, report: LinkReport): Promise<void> {
  await queries.query(statement`
    with rewritten as (
      update links set shown = ${stateToShow(report)} where id = ${report.link.id}
      returning id, issued_at
    )
    insert into link_reviews select id, issued_at from rewritten
  `);
}
