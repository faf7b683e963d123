import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres.ts';
import { hashSecret } from '../../platform/secrets.ts';
import { recordEvents } from '../journal/events.ts';
import { guessingResumesAt, recordGuess } from './guess-limit.ts';
import type { InvitationsPolicy } from './policy.ts';

export type Acceptance =
  | { outcome: 'bound' | 'already-bound'; to: 'client' | 'staff'; name: string }
  | { outcome: 'unknown' | 'used' | 'expired' | 'other-staff' }
  | { outcome: 'too-many-guesses'; resumesAt: Date };

export interface Presented {
  accountId: number;
  code: string;
  updateId: number;
}

const invitationRow = z.object({
  id: z.string(),
  clientId: z.string().nullable(),
  staffId: z.string().nullable(),
  name: z.string(),
  usedBy: z.number().nullable(),
  expired: z.boolean(),
  isBound: z.boolean(),
  isStaff: z.boolean(),
});
type Invitation = z.output<typeof invitationRow>;

/** Binds the account to the invitation's client or staff member, and uses the invitation up. */
export function acceptInvitation(
  database: Database,
  { accountId, code, updateId }: Presented,
  { guessLimit }: InvitationsPolicy,
): Promise<Acceptance> {
  return database.transaction(async (tx): Promise<Acceptance> => {
    // One try at a time for each account, so that simultaneous guesses cannot pass the limit.
    await tx.query(sql.unsafe`select 1 from accounts where id = ${accountId} for no key update`);
    const resumesAt = await guessingResumesAt(tx, accountId, guessLimit);
    if (resumesAt) return { outcome: 'too-many-guesses', resumesAt };

    const invitation = await lockInvitation(tx, code, accountId);
    if (!invitation) {
      await recordGuess(tx, accountId, updateId);
      return { outcome: 'unknown' };
    }
    const { name, usedBy, isBound } = invitation;
    const to = invitation.clientId === null ? 'staff' : 'client';
    if (usedBy === accountId && isBound) return { outcome: 'already-bound', to, name };
    if (usedBy !== null) return { outcome: 'used' };
    if (invitation.expired) return { outcome: 'expired' };
    if (to === 'staff' && invitation.isStaff && !isBound) return { outcome: 'other-staff' };

    // Used up even by an account that is already bound, which could otherwise keep it as a way
    // back in after an unbinding.
    await tx.query(statement`
      update invitations set used_by = ${accountId}, used_at = now() where id = ${invitation.id}
    `);
    if (isBound) return { outcome: 'already-bound', to, name };
    await bind(tx, invitation, accountId);
    return { outcome: 'bound', to, name };
  });
}

function lockInvitation(tx: Queries, code: string, accountId: number): Promise<Invitation | null> {
  return tx.maybeOne(sql.type(invitationRow)`
    select
      i.id, i.client_id, i.staff_id, i.used_by,
      coalesce(c.name, s.name) as name,
      i.expires_at <= now() or s.removed_at is not null as expired,
      exists (select from bindings where account_id = ${accountId} and client_id = i.client_id)
        or (s.account_id is not distinct from ${accountId} and s.removed_at is null) as is_bound,
      exists (select from staff where account_id = ${accountId} and removed_at is null) as is_staff
    from invitations i
    left join clients c on c.id = i.client_id
    left join staff s on s.id = i.staff_id
    where i.code_hash = decode(${hashSecret(code)}, 'hex')
    for no key update of i
  `);
}

async function bind(tx: Queries, invitation: Invitation, accountId: number): Promise<void> {
  const { id, clientId, staffId } = invitation;
  await tx.query(
    clientId === null
      ? statement`update staff set account_id = ${accountId} where id = ${staffId}`
      : statement`
          insert into bindings (account_id, client_id, invitation_id)
          values (${accountId}, ${clientId}, ${id})
        `,
  );
  const details = { invitationId: id, ...(staffId !== null && { staffId }) };
  await recordEvents(tx, [{ type: 'bound', clientId, accountId, details }]);
}
