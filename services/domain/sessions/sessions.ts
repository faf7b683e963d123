import { sql } from 'slonik';
import { z } from 'zod';
import type { Requester } from '../../platform/http/requester.ts';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../platform/secrets.ts';
import { LANGUAGES, type Language } from '../../platform/text/language.ts';
import { holdAccess } from '../access/commit-as.ts';
import { memberActor, principal } from '../access/principal.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { spendSignInLink } from './sign-in-links.ts';

const SESSION_IDLE_MS = 4 * 3_600_000;
export const SESSION_MAX_MS = 24 * 3_600_000;

const IS_LIVE = sql.fragment`(
  sessions.seen_at > now() - ${milliseconds(SESSION_IDLE_MS)}
  and sessions.created_at > now() - ${milliseconds(SESSION_MAX_MS)}
)`;

const signedIn = principal.extend({
  id: z.guid(),
  name: z.string(),
  language: z.enum(LANGUAGES).nullable(),
  /** The member was invited by e-mail, and has no way to sign in again. */
  needsPasskey: z.boolean(),
});
export type SignedIn = z.output<typeof signedIn>;

interface Opening {
  staffId: string;
  /** Whose word the session rests on, if not the member's own. */
  offeredBy: string | null;
  passkeyId?: string;
}

/** Returns the new session's secret. Call it in the transaction that checks the member's proof. */
export async function openSession(
  tx: Queries,
  { staffId, offeredBy, passkeyId }: Opening,
  requester: Requester,
): Promise<string> {
  const secret = mintSecret();
  await tx.query(statement`delete from sessions where not ${IS_LIVE}`);
  await tx.query(statement`
    insert into sessions (secret_hash, staff_id, offered_by, passkey_id)
    values (decode(${hashSecret(secret)}, 'hex'), ${staffId}, ${offeredBy}, ${passkeyId ?? null})
  `);
  await recordEvents(tx, [{ type: 'signed-in', actor: memberActor(staffId), ...requester }]);
  return secret;
}

/** Trades a sign-in link for a session's secret. Null if the link is unknown, used or too old. */
export function startSession(
  database: Database,
  linkSecret: string,
  requester: Requester,
): Promise<string | null> {
  return database.transaction(async (tx) => {
    await holdAccess(tx);
    const link = await spendSignInLink(tx, linkSecret);
    return link && openSession(tx, link, requester);
  });
}

/**
 * Read on every request, so a removal or a new role holds at once. Activity is written at most
 * once a minute, which keeps a commit out of nearly every page.
 */
export function findSession(
  database: Queries,
  secret: string,
  { isActivity }: { isActivity: boolean },
): Promise<SignedIn | null> {
  const isThis = sql.fragment`secret_hash = decode(${hashSecret(secret)}, 'hex') and ${IS_LIVE}`;
  return database.maybeOne(sql.prepared('find_session', signedIn)`
    with seen as (
      update sessions set seen_at = now()
      where ${isThis} and ${isActivity} and seen_at < now() - interval '1 minute'
    )
    select p.*, s.name, coalesce(s.language, a.language) as language,
      a.email is not null and not exists (select from passkeys where staff_id = s.id) as needs_passkey
    from sessions
    join staff s on s.id = sessions.staff_id
    join principals p on p.id = s.id
    left join accounts a on a.id = s.account_id
    where ${isThis}
  `);
}

export async function endSession(
  database: Database,
  secret: string,
  acting: Acting,
): Promise<void> {
  await database.transaction(async (tx) => {
    const { rowCount } = await tx.query(statement`
      delete from sessions where secret_hash = decode(${hashSecret(secret)}, 'hex')
    `);
    if (rowCount > 0) await recordEvents(tx, [{ type: 'signed-out', ...acting }]);
  });
}

export async function chooseStaffLanguage(
  database: Queries,
  staffId: string,
  language: Language,
): Promise<void> {
  await database.query(statement`update staff set language = ${language} where id = ${staffId}`);
}
