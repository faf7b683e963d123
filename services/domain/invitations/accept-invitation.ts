import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { hashSecret } from '../../platform/secrets.ts';
import { accountOwns } from '../access/account-rights.ts';
import { holdAccess } from '../access/commit-as.ts';
import { recordEvents } from '../journal/events.ts';
import { guessingResumesAt, recordGuess } from './guess-limit.ts';
import { readSharedNumber } from './phone-digits.ts';
import type { InvitationsPolicy } from './policy.ts';

/** No refusal names the client: whoever gets one may be a stranger. */
export type Acceptance =
  | { outcome: 'bound' | 'already-bound'; to: 'client' | 'staff'; name: string }
  | { outcome: 'unknown' | 'used' | 'expired' | 'cancelled' | 'other-staff' }
  /** It is for one phone number. The account is to share its own, for `acceptByPhone`. */
  | { outcome: 'needs-phone' | 'other-phone' }
  | { outcome: 'too-many-guesses'; resumesAt: Date };

export interface Presented {
  accountId: number;
  code: string;
  updateId: number;
}

/** How long a shown code waits for the account's number. */
const SHOWING_LASTS = sql.fragment`interval '1 day'`;

const invitationRow = z.object({
  id: z.string(),
  clientId: z.string().nullable(),
  staffId: z.string().nullable(),
  name: z.string(),
  phone: z.string().nullable(),
  usedBy: z.number().nullable(),
  expired: z.boolean(),
  cancelled: z.boolean(),
  isBound: z.boolean(),
  isStaff: z.boolean(),
});
type Invitation = z.output<typeof invitationRow>;

/** One try at a time for each account, so that simultaneous guesses cannot pass the limit. */
async function takeTurn(tx: Queries, accountId: number): Promise<void> {
  await holdAccess(tx);
  await tx.query(sql.unsafe`select 1 from accounts where id = ${accountId} for no key update`);
}

function lockInvitation(
  tx: Queries,
  accountId: number,
  isThis: FragmentSqlToken,
): Promise<Invitation | null> {
  return tx.maybeOne(sql.type(invitationRow)`
    select
      i.id, i.client_id, i.staff_id, i.phone, i.used_by,
      coalesce(c.name, s.name) as name,
      i.expires_at <= now() as expired,
      i.cancelled_at is not null or s.removed_at is not null or ${accountId} = any(i.barred_ids)
        as cancelled,
      exists (select from bindings b where ${accountOwns(accountId, 'b')} and client_id = i.client_id)
        or (s.account_id is not distinct from ${accountId} and s.removed_at is null) as is_bound,
      exists (select from staff where account_id = ${accountId} and removed_at is null) as is_staff
    from invitations i
    left join clients c on c.id = i.client_id
    left join staff s on s.id = i.staff_id
    where ${isThis}
    for no key update of i
  `);
}

/** `ownPhone` is the account's number, once it has shared it. */
async function decide(
  tx: Queries,
  invitation: Invitation,
  accountId: number,
  ownPhone?: string | null,
): Promise<Acceptance> {
  const { id, clientId, name, phone, usedBy, isBound } = invitation;
  const to = clientId === null ? 'staff' : 'client';
  if (usedBy === accountId && isBound) return { outcome: 'already-bound', to, name };
  if (usedBy !== null) return { outcome: 'used' };
  if (invitation.cancelled) return { outcome: 'cancelled' };
  if (invitation.expired) return { outcome: 'expired' };
  if (to === 'staff' && invitation.isStaff && !isBound) return { outcome: 'other-staff' };
  if (phone !== null && phone !== ownPhone) {
    // A colleague who is bound already must not use up somebody else's.
    if (isBound) return { outcome: 'already-bound', to, name };
    return { outcome: ownPhone === undefined ? 'needs-phone' : 'other-phone' };
  }

  const isNew = await tx.oneFirst(sql.type(z.object({ isNew: z.boolean() }))`
    select use_invitation(${id}, ${accountId}) as is_new
  `);
  return { outcome: isNew ? 'bound' : 'already-bound', to, name };
}

/** Binds the account to the invitation's client or staff member, and uses the invitation up. */
export function acceptInvitation(
  database: Database,
  { accountId, code, updateId }: Presented,
  { guessLimit }: InvitationsPolicy,
): Promise<Acceptance> {
  return database.transaction(async (tx): Promise<Acceptance> => {
    await takeTurn(tx, accountId);
    const resumesAt = await guessingResumesAt(tx, accountId, guessLimit);
    if (resumesAt) return { outcome: 'too-many-guesses', resumesAt };

    const hasCode = sql.fragment`i.code_hash = decode(${hashSecret(code)}, 'hex')`;
    const invitation = await lockInvitation(tx, accountId, hasCode);
    if (!invitation) {
      await recordGuess(tx, accountId, updateId);
      return { outcome: 'unknown' };
    }
    const acceptance = await decide(tx, invitation, accountId);
    if (acceptance.outcome === 'needs-phone') {
      await tx.query(statement`
        insert into invitation_showings (account_id, invitation_id)
        values (${accountId}, ${invitation.id})
        on conflict (account_id, invitation_id) do update set at = now()
      `);
    }
    return acceptance;
  });
}

async function recordOtherPhone(
  tx: Queries,
  { id, clientId, staffId }: Invitation,
  accountId: number,
): Promise<void> {
  const { rowCount } = await tx.query(statement`
    update invitation_showings set refused = true
    where account_id = ${accountId} and invitation_id = ${id} and not refused
  `);
  if (rowCount === 0) return;
  const details = { invitationId: id, ...(staffId !== null && { staffId }) };
  await recordEvents(tx, [
    { type: 'invitation-refused', clientId, accountId, reason: 'other-phone', details },
  ]);
}

/**
 * Tries the account's own number, which is not kept, on each invitation that it has lately shown.
 * The caller has made sure that the number is its own. The last one shown comes first.
 */
export function acceptByPhone(
  database: Database,
  { accountId, phone }: { accountId: number; phone: string },
): Promise<Acceptance[]> {
  return database.transaction(async (tx) => {
    await takeTurn(tx, accountId);
    const shown = await tx.anyFirst(sql.type(z.object({ invitationId: z.string() }))`
      select invitation_id from invitation_showings
      where account_id = ${accountId} and at > now() - ${SHOWING_LASTS}
      order by at desc
    `);
    const acceptances: Acceptance[] = [];
    for (const id of shown) {
      const invitation = await lockInvitation(tx, accountId, sql.fragment`i.id = ${id}`);
      if (!invitation) continue;
      const acceptance = await decide(tx, invitation, accountId, readSharedNumber(phone));
      if (acceptance.outcome === 'other-phone') await recordOtherPhone(tx, invitation, accountId);
      acceptances.push(acceptance);
    }
    return acceptances;
  });
}

export async function pruneShowings(db: Queries): Promise<void> {
  await db.query(statement`delete from invitation_showings where at <= now() - ${SHOWING_LASTS}`);
}
