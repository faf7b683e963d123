import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import type { Binding } from '../directory/client-accounts.ts';
import { setResponsible } from '../directory/responsible.ts';
import { unbindByNumber } from '../directory/unbind.ts';
import { cancelInvitations } from '../invitations/cancel-invitations.ts';
import { recordEvents } from '../journal/events.ts';
import { endPasskeys } from '../passkeys/passkeys.ts';
import { changeAccess } from './change-access.ts';
import type { Permit } from './principal.ts';
import { reaches } from './reach.ts';

type Admin = Permit<'manage-access'>;

/** All that ends in one act: the member or key that leaves, and those of its grants that go too. */
export interface Leaving {
  staffIds?: readonly string[];
  keyIds?: readonly string[];
  bindings?: readonly Binding[];
  /** The member who takes over the clients of those removed. Without one they have none. */
  successorId?: string | undefined;
}

const ids = z.object({ id: z.string() });

async function removeMembers(tx: Queries, permit: Admin, leaving: Leaving): Promise<void> {
  const { acting } = permit;
  const staffIds = sql.array(leaving.staffIds ?? [], 'uuid');
  const removed = await tx.any(sql.type(ids.extend({ accountId: z.int().nullable() }))`
    update staff set removed_at = now() where id = any(${staffIds}) and removed_at is null
    returning id, account_id
  `);
  await recordEvents(
    tx,
    removed.map(({ id, accountId }) => ({
      type: 'staff-removed',
      accountId,
      ...acting,
      details: { staffId: id },
    })),
  );
  const cancellation = { reason: 'member-removed', ...acting } as const;
  await cancelInvitations(tx, sql.fragment`i.staff_id = any(${staffIds})`, cancellation);
  await endPasskeys(tx, sql.fragment`staff_id = any(${staffIds})`, acting);
  const orphans = await tx.anyFirst(sql.type(ids)`
    select id from clients where responsible_id = any(${staffIds}) and ${reaches(permit, 'id')}
  `);
  const staffId = leaving.successorId ?? null;
  await setResponsible(
    tx,
    permit,
    orphans.map((clientId) => ({ clientId, staffId })),
  );
}

async function revokeKeys(tx: Queries, { acting }: Admin, { keyIds = [] }: Leaving): Promise<void> {
  const revoked = await tx.anyFirst(sql.type(ids)`
    update api_keys set revoked_at = now()
    where id = any(${sql.array(keyIds, 'uuid')}) and revoked_at is null
    returning id
  `);
  await recordEvents(
    tx,
    revoked.map((keyId) => ({ type: 'key-revoked', ...acting, details: { keyId } })),
  );
}

/** One commit. Whatever has ended already is passed over. */
export function leave(database: Database, asked: Admin, leaving: Leaving): Promise<void> {
  return changeAccess(database, asked, async (tx, permit) => {
    await removeMembers(tx, permit, leaving);
    await revokeKeys(tx, permit, leaving);
    for (const binding of leaving.bindings ?? []) await unbindByNumber(tx, permit, binding);
  });
}
