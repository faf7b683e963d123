import { sql } from 'slonik';
import { z } from 'zod';
import type { Requester } from '../../platform/http/requester.ts';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../platform/secrets.ts';
import { LANGUAGES } from '../../platform/text/language.ts';
import { accountOwns } from '../access/account-rights.ts';
import { recordEvents } from '../journal/events.ts';
import type { InboxPolicy } from './policy.ts';

/** Activity is written at most this often, which keeps a commit out of most pages. */
const ACTIVITY_STEP_MS = 60_000;

export interface Opening {
  policy: InboxPolicy['session'];
  requester: Requester;
}

/**
 * Starts a session for an account that has just proved itself, and returns the session's secret.
 * Null if the account is bound to no client. Call it in the transaction that checks the proof.
 */
export async function startInboxSession(
  tx: Queries,
  accountId: number,
  { policy, requester }: Opening,
  secret: string = mintSecret(),
): Promise<string | null> {
  const clientIds = await tx.anyFirst(sql.type(z.object({ clientId: z.string() }))`
    select client_id from bindings b where ${accountOwns(accountId, 'b')}
  `);
  if (clientIds.length === 0) return null;
  await tx.query(statement`
    insert into inbox_sessions (secret_hash, account_id, idle_until, expires_at)
    values (
      decode(${hashSecret(secret)}, 'hex'), ${accountId},
      now() + ${milliseconds(policy.idle)}, now() + ${milliseconds(policy.longest)}
    )
  `);
  await recordEvents(
    tx,
    clientIds.map((clientId) => ({ type: 'inbox-opened', clientId, accountId, ...requester })),
  );
  return secret;
}

const inboxAccount = z.object({
  id: z.number(),
  language: z.enum(LANGUAGES).nullable(),
  /** The clients to which it is bound, in order. There is at least one. */
  clientNames: z.array(z.string()),
});
export type InboxAccount = z.output<typeof inboxAccount>;

/** Read on every request, so that an unbinding or the end of a pass holds at once. */
export async function findInboxSession(
  db: Queries,
  secret: string,
  { idle }: InboxPolicy['session'],
): Promise<InboxAccount | null> {
  const idleUntil = sql.fragment`now() + ${milliseconds(idle)}`;
  const step = milliseconds(Math.min(ACTIVITY_STEP_MS, idle / 10));
  return db.maybeOne(sql.prepared('find_inbox_session', inboxAccount)`
    with live as (
      select * from live_inbox_sessions where secret_hash = decode(${hashSecret(secret)}, 'hex')
    ),
    seen as (
      update inbox_sessions s set idle_until = ${idleUntil} from live
      where s.secret_hash = live.secret_hash and s.idle_until < ${idleUntil} - ${step}
    )
    select a.id, a.language, to_json(live.client_names) as client_names
    from live join accounts a on a.id = live.account_id
  `);
}

export async function endInboxSession(db: Queries, secret: string): Promise<void> {
  await db.query(statement`
    delete from inbox_sessions where secret_hash = decode(${hashSecret(secret)}, 'hex')
  `);
}

/** Removes the rows of sessions and sign-in links whose time has run out. */
export async function sweepInboxSecrets(db: Queries): Promise<void> {
  await db.query(statement`
    with links as (delete from inbox_sign_in_links where expires_at <= now())
    delete from inbox_sessions where least(idle_until, expires_at) <= now()
  `);
}
