import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../platform/secrets.ts';
import { commitAs } from '../access/commit-as.ts';
import { isHeldMember } from '../access/holds.ts';
import { AccessError, may, memberActor, type Permit } from '../access/principal.ts';
import { recordEvents } from '../journal/events.ts';

const SIGN_IN_PATH = '/console/sign-in';
export const SIGN_IN_LINK_TTL_MS = 10 * 60_000;

export const signInLink = z.object({
  url: z.string().describe('Shown only here. It signs in once, as this member.'),
  expiresAt: z.date(),
});
export type SignInLink = z.output<typeof signInLink>;

/**
 * For oneself or, from an admin, for anybody. Ends the member's earlier link.
 * Null if there is no such present member.
 */
export function createSignInLink(
  database: Database,
  asked: Permit,
  { staffId, publicUrl }: { staffId: string; publicUrl: string },
): Promise<SignInLink | null> {
  const secret = mintSecret();
  return commitAs(database, asked, async (tx, permit) => {
    if (permit.actor !== memberActor(staffId) && !may(permit, 'manage-access')) {
      throw new AccessError('forbidden', 'Only an admin can sign somebody else in.');
    }
    if (await isHeldMember(tx, { staffId })) {
      throw new AccessError(
        'forbidden',
        `This member is held since a restore. First run: talon staff confirm ${staffId}`,
      );
    }
    const expiresAt = await tx.maybeOneFirst(sql.type(z.object({ expiresAt: z.date() }))`
      insert into sign_in_links (staff_id, offered_by, secret_hash, expires_at)
      select
        id, ${permit.actor}, decode(${hashSecret(secret)}, 'hex'),
        now() + ${milliseconds(SIGN_IN_LINK_TTL_MS)}
      from staff where id = ${staffId} and removed_at is null
      on conflict (staff_id) do update
        set secret_hash = excluded.secret_hash, expires_at = excluded.expires_at,
          offered_by = excluded.offered_by
      returning expires_at
    `);
    if (!expiresAt) return null;
    await recordEvents(tx, [{ type: 'sign-in-offered', ...permit.acting, details: { staffId } }]);
    return { url: `${publicUrl}${SIGN_IN_PATH}/${secret}`, expiresAt };
  });
}

const spent = z.object({ staffId: z.guid(), offeredBy: z.string().nullable() });

/** Uses the link up, and tells whose it was. Of simultaneous callers, one gets it. */
export function spendSignInLink(
  tx: Queries,
  secret: string,
): Promise<z.output<typeof spent> | null> {
  return tx.maybeOne(sql.type(spent)`
    delete from sign_in_links l using staff s
    where l.secret_hash = decode(${hashSecret(secret)}, 'hex') and l.expires_at > now()
      and s.id = l.staff_id and s.removed_at is null
    returning l.staff_id, l.offered_by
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
