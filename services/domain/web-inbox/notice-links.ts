// A mailed notice may be forwarded, so its link alone opens nothing. It signs in only a browser in
// which the address has signed in before. Neither does that browser's cookie open anything alone.
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../platform/secrets.ts';
import { NOTICE_PATH } from './paths.ts';
import { startInboxSession, type Opening } from './sessions.ts';

const NOTICE_LINK_TTL_MS = 45 * 86_400_000;

const hashOf = (secret: string): FragmentSqlToken =>
  sql.fragment`decode(${hashSecret(secret)}, 'hex')`;

export async function createNoticeLink(
  db: Queries,
  { accountId, publicUrl }: { accountId: number; publicUrl: string },
): Promise<string> {
  const secret = mintSecret();
  await db.query(statement`
    insert into notice_links (secret_hash, account_id, expires_at)
    values (${hashOf(secret)}, ${accountId}, now() + ${milliseconds(NOTICE_LINK_TTL_MS)})
  `);
  return `${publicUrl}${NOTICE_PATH}/${secret}`;
}

/** Whose notice it was, used or not. */
export function ownerOfNoticeLink(db: Queries, secret: string): Promise<number | null> {
  return db.maybeOneFirst(sql.type(z.object({ accountId: z.number() }))`
    select account_id from notice_links where secret_hash = ${hashOf(secret)} and expires_at > now()
  `);
}

/**
 * Trades the link for a session's secret, in a known browser. It works once, so that the history of
 * a shared computer signs nobody in.
 */
export function signInByNotice(
  database: Database,
  { secret, browser }: { secret: string; browser: string },
  opening: Opening,
): Promise<string | null> {
  return database.transaction(async (tx) => {
    const accountId = await tx.maybeOneFirst(sql.type(z.object({ accountId: z.number() }))`
      update notice_links n set is_used = true
      from known_browsers k
      where n.secret_hash = ${hashOf(secret)} and n.expires_at > now() and not n.is_used
        and k.secret_hash = ${hashOf(browser)} and k.expires_at > now() and k.account_id = n.account_id
      returning n.account_id
    `);
    return accountId === null ? null : startInboxSession(tx, accountId, opening);
  });
}

/**
 * Notes the browser in which a session has begun, and returns the new secret for its cookie. Null
 * unless the session is an e-mail address's. The addresses that it knew under `earlier` stay known.
 */
export async function rememberBrowser(
  db: Queries,
  { session, earlier, forMs }: { session: string; earlier: string | undefined; forMs: number },
): Promise<string | null> {
  const browser = mintSecret();
  const { rowCount } = await db.query(statement`
    with own as (
      select s.account_id from inbox_sessions s join accounts a on a.id = s.account_id
      where s.secret_hash = ${hashOf(session)} and a.channel = 'email'
    ),
    known as (
      delete from known_browsers
      where secret_hash = ${hashOf(earlier ?? '')} and exists (select from own)
      returning account_id, expires_at
    )
    insert into known_browsers (secret_hash, account_id, expires_at)
    select ${hashOf(browser)}, account_id, now() + ${milliseconds(forMs)} from own
    union all
    select ${hashOf(browser)}, account_id, expires_at from known
    where account_id not in (select account_id from own)
  `);
  return rowCount > 0 ? browser : null;
}

export async function forgetBrowser(db: Queries, browser: string): Promise<void> {
  await db.query(statement`delete from known_browsers where secret_hash = ${hashOf(browser)}`);
}

/** Has a sign-in link mailed to an address, or to a notice's owner, if that is a client's account. */
export async function oweSignInMail(
  db: Queries,
  to: { address: string } | { noticeSecret: string },
): Promise<void> {
  const [address, noticeHash] =
    'address' in to ? [to.address, null] : [null, hashOf(to.noticeSecret)];
  await db.query(sql.unsafe`select owe_sign_in_mail(${address}, ${noticeHash})`);
}

export async function sweepNoticeLinks(db: Queries): Promise<void> {
  await db.query(statement`
    with links as (delete from notice_links where expires_at <= now())
    delete from known_browsers where expires_at <= now()
  `);
}
