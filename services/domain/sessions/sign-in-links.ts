import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import type { Database, Queries } from '../../platform/postgres.ts';
import { hashSecret, mintSecret } from '../../platform/secrets.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';

const SIGN_IN_PATH = '/console/sign-in';
export const SIGN_IN_LINK_TTL_MS = 10 * 60_000;

export const signInLink = z.object({
  url: z.string().describe('Shown only here. It signs in once, as this member.'),
  expiresAt: z.date(),
});
export type SignInLink = z.output<typeof signInLink>;

/** Ends the member's earlier link. Null if there is no such present member. */
export function createSignInLink(
  database: Database,
  { staffId, publicUrl }: { staffId: string; publicUrl: string },
  acting: Acting,
): Promise<SignInLink | null> {
  const secret = mintSecret();
  return database.transaction(async (tx) => {
    const expiresAt = await tx.maybeOneFirst(sql.type(z.object({ expiresAt: z.date() }))`
      insert into sign_in_links (staff_id, secret_hash, expires_at)
      select
        id, decode(${hashSecret(secret)}, 'hex'),
        now() + ${milliseconds(SIGN_IN_LINK_TTL_MS)}
      from staff where id = ${staffId} and removed_at is null
      on conflict (staff_id) do update
        set secret_hash = excluded.secret_hash, expires_at = excluded.expires_at
      returning expires_at
    `);
    if (!expiresAt) return null;
    await recordEvents(tx, [{ type: 'sign-in-offered', ...acting, details: { staffId } }]);
    return { url: `${publicUrl}${SIGN_IN_PATH}/${secret}`, expiresAt };
  });
}

/** Uses the link up, and tells whose it was. Of simultaneous callers, one gets it. */
export function spendSignInLink(tx: Queries, secret: string): Promise<string | null> {
  return tx.maybeOneFirst(sql.type(z.object({ staffId: z.guid() }))`
    delete from sign_in_links l using staff s
    where l.secret_hash = decode(${hashSecret(secret)}, 'hex') and l.expires_at > now()
      and s.id = l.staff_id and s.removed_at is null
    returning l.staff_id
  `);
}

/** Whom the link would sign in. Changes nothing. */
export function peekSignInLink(database: Queries, secret: string): Promise<string | null> {
  return database.maybeOneFirst(sql.type(z.object({ name: z.string() }))`
    select s.name from sign_in_links l
    join staff s on s.id = l.staff_id and s.removed_at is null
    where l.secret_hash = decode(${hashSecret(secret)}, 'hex') and l.expires_at > now()
  `);
}
