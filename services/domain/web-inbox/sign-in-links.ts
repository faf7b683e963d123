// A sign-in link opens an account's web inbox once. Any channel can carry one.
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { deriveSecret, hashSecret, mintSecret } from '../../platform/secrets.ts';
import { accountOwns } from '../access/account-rights.ts';
import { SIGN_IN_PATH } from './paths.ts';
import { findInboxSession, startInboxSession, type Opening } from './sessions.ts';

export interface InboxSignInLink {
  url: string;
  expiresAt: Date;
}

/**
 * Null if the account is bound to no client. Its earlier links go on working, since a message can
 * be sent twice, or arrive late.
 */
export async function createInboxSignInLink(
  db: Queries,
  { accountId, publicUrl, ttlMs }: { accountId: number; publicUrl: string; ttlMs: number },
): Promise<InboxSignInLink | null> {
  const secret = mintSecret();
  const expiresAt = await db.maybeOneFirst(sql.type(z.object({ expiresAt: z.date() }))`
    insert into inbox_sign_in_links (secret_hash, account_id, expires_at)
    select decode(${hashSecret(secret)}, 'hex'), ${accountId}, now() + ${milliseconds(ttlMs)}
    where exists (select from bindings b where ${accountOwns(accountId, 'b')})
    returning expires_at
  `);
  return expiresAt && { url: `${publicUrl}${SIGN_IN_PATH}/${secret}`, expiresAt };
}

const works = (secret: string): FragmentSqlToken =>
  sql.fragment`secret_hash = decode(${hashSecret(secret)}, 'hex') and expires_at > now()`;

/** Changes nothing, so a robot that opens the link does not use it up. */
export function inboxSignInLinkWorks(db: Queries, secret: string): Promise<boolean> {
  return db.exists(sql.unsafe`select from inbox_sign_in_links where ${works(secret)}`);
}

export interface Proof {
  secret: string;
  /**
   * Random for each form. A browser drops the answer to the first tap of a double tap, so the same
   * nonce again gets the same session. Of callers with different nonces, one gets in.
   */
  nonce: string;
}

/** `spend` uses a single-use secret up, and says whose it was. Null if it was nobody's any more. */
export function tradeForSession(
  database: Database,
  { secret, nonce }: Proof,
  opening: Opening,
  spend: (tx: Queries, secret: string) => Promise<number | null>,
): Promise<string | null> {
  const session = deriveSecret(secret, nonce);
  return database.transaction(async (tx) => {
    const accountId = await spend(tx, secret);
    if (accountId !== null) return startInboxSession(tx, accountId, opening, session);
    return (await findInboxSession(tx, session, opening.policy)) && session;
  });
}

/** Trades the link for a session's secret. Null if the link is unknown, used or too old. */
export function signInByLink(
  database: Database,
  proof: Proof,
  opening: Opening,
): Promise<string | null> {
  return tradeForSession(database, proof, opening, (tx, secret) =>
    tx.maybeOneFirst(sql.type(z.object({ accountId: z.number() }))`
      delete from inbox_sign_in_links where ${works(secret)} returning account_id
    `),
  );
}
