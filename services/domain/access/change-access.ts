import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { cancelInvitations } from '../invitations/cancel-invitations.ts';
import { IS_OPEN } from '../invitations/invitation-state.ts';
import type { Acting } from '../journal/acting.ts';
import { endPasskeys } from '../passkeys/passkeys.ts';
import { endPasses, IS_BOUND } from '../passes/end-passes.ts';
import { endLeaversSubscriptions } from '../subscriptions/end-subscriptions.ts';
import { holdPermit, type Work } from './commit-as.ts';
import { findPrincipal, HOST, may, type Permit } from './principal.ts';
import { reaches, reachesInvitation } from './reach.ts';
import type { Right } from './roles.ts';

/** The change would leave the office with no admin key, or its maker with no admin to undo it. */
export class LockoutError extends Error {
  override name = 'LockoutError';
  readonly last: 'key' | 'member';

  constructor(last: LockoutError['last']) {
    super();
    this.last = last;
  }
}

const admins = z.object({ hasKey: z.boolean(), hasMember: z.boolean() });

/** A member counts once they have a way in: an invitation that nobody has accepted is none. */
function readAdmins(tx: Queries): Promise<z.output<typeof admins>> {
  return tx.one(sql.type(admins)`
    with admins as (select id from principals where role = 'admin' and client_ids is null)
    select
      exists (select from admins join api_keys using (id)) as has_key,
      exists (
        select from admins join staff using (id)
        where exists (select from accounts where id = account_id and channel = 'telegram')
          or exists (select from passkeys where staff_id = staff.id)
          or exists (select from sessions where staff_id = staff.id)
      ) as has_member
  `);
}

/** Ends the invitations, passes, sign-in links, sessions and passkeys that their makers could no longer give. */
async function endUnfounded(tx: Queries, acting: Acting): Promise<void> {
  const makers = await tx.anyFirst(sql.type(z.object({ actor: z.string() }))`
    select created_by as actor from invitations i where ${IS_OPEN}
    union select created_by from passes p where ${IS_BOUND}
    union select offered_by from sign_in_links where offered_by <> 'staff:' || staff_id
    union select offered_by from sessions where offered_by <> 'staff:' || staff_id
    union select offered_by from passkeys where offered_by <> 'staff:' || staff_id
    except select ${HOST.actor}
  `);
  for (const actor of makers) {
    const maker = await findPrincipal(tx, actor);
    if (maker && may(maker, 'manage-access')) continue;
    const inviter = maker && may(maker, 'invite') && maker;
    const why = { reason: maker ? 'maker-lost-right' : 'maker-left', ...acting } as const;
    const founded = inviter && reachesInvitation(inviter, 'i');
    await cancelInvitations(
      tx,
      sql.fragment`i.created_by = ${actor} and i.expires_at > now() and not ${founded || false}`,
      why,
    );
    // Its maker has seen both its address and its PIN.
    const isReached = inviter ? reaches(inviter, 'p.client_id') : false;
    await endPasses(tx, sql.fragment`p.created_by = ${actor} and not ${isReached}`, why);
    const forOthers = sql.fragment`offered_by = ${actor} and offered_by <> 'staff:' || staff_id`;
    await tx.query(statement`delete from sign_in_links where ${forOthers}`);
    await tx.query(statement`delete from sessions where ${forOthers}`);
    await endPasskeys(tx, forOthers, why);
  }
}

/**
 * The transaction of a write that may take a right away from somebody. No other write runs beside
 * it, and nothing that a lost right had left open outlives it. Throws `LockoutError`.
 */
export function changeAccess<R extends Right, T>(
  database: Database,
  asked: Permit<R>,
  work: Work<R, T>,
): Promise<T> {
  return database.transaction(async (tx) => {
    const permit = await holdPermit(tx, asked, { alone: true });
    const before = await readAdmins(tx);
    const result = await work(tx, permit);
    await endUnfounded(tx, permit.acting);
    await endLeaversSubscriptions(tx, permit.acting);
    if (permit.actor === HOST.actor) return result;
    const after = await readAdmins(tx);
    if (before.hasKey && !after.hasKey) throw new LockoutError('key');
    // A key may remove the last admin, since it can add another.
    const isMember = permit.actor.startsWith('staff:');
    if (isMember && before.hasMember && !after.hasMember) throw new LockoutError('member');
    return result;
  });
}
