import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { pageOf, type Page, type PageRequest } from '../page.ts';
import { createInvitation, type Invitation } from './create-invitation.ts';
import { role, type Role } from './roles.ts';

export const staffMember = z.object({
  id: z.guid(),
  name: z.string(),
  role,
  account: z.int().nullable().describe('The Telegram user id, once the invitation is accepted.'),
  createdAt: z.date(),
});
export type StaffMember = z.output<typeof staffMember>;

/** Adds a member, who has no account until they accept the invitation. */
export function inviteStaff(
  database: Database,
  { name, role }: { name: string; role: Role },
  ttlMs: number,
  acting: Acting,
): Promise<Invitation & { staff: StaffMember }> {
  return database.transaction(async (tx) => {
    const staff = await tx.one(sql.type(staffMember)`
      insert into staff (name, role) values (${name}, ${role})
      returning id, name, role, null as account, created_at
    `);
    await recordEvents(tx, [
      { type: 'staff-added', ...acting, details: { staffId: staff.id, role } },
    ]);
    return { staff, ...(await createInvitation(tx, { staffId: staff.id }, ttlMs, acting)) };
  });
}

/** The present members, oldest first. */
export async function listStaff(
  database: Queries,
  { after, limit }: PageRequest,
): Promise<Page<StaffMember>> {
  const rows = await database.any(sql.type(staffMember)`
    select s.id, s.name, s.role, a.telegram_id as account, s.created_at
    from staff s
    left join accounts a on a.id = s.account_id
    where s.removed_at is null and (
      ${after === undefined}
      or (s.created_at, s.id) > (select created_at, id from staff where id = ${after ?? null})
    )
    order by s.created_at, s.id
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

/** False if there is no such present member. */
export function changeRole(
  database: Database,
  { id, role }: { id: string; role: Role },
  acting: Acting,
): Promise<boolean> {
  return database.transaction(async (tx) => {
    const held = await tx.maybeOneFirst(sql.type(staffMember.pick({ role: true }))`
      select role from staff where id = ${id} and removed_at is null for no key update
    `);
    if (held && held !== role) {
      await tx.query(statement`update staff set role = ${role} where id = ${id}`);
      await recordEvents(tx, [{ type: 'role-changed', ...acting, details: { staffId: id, role } }]);
    }
    return held !== null;
  });
}

export function staffIdOfAccount(database: Queries, accountId: number): Promise<string | null> {
  return database.maybeOneFirst(sql.type(staffMember.pick({ id: true }))`
    select id from staff where account_id = ${accountId} and removed_at is null
  `);
}

/** Also ends an invitation that is still open. False if there is no such present member. */
export function removeStaff(database: Database, id: string, acting: Acting): Promise<boolean> {
  return database.transaction(async (tx) => {
    // The invitation first, as when it is accepted: the other order could deadlock with that.
    await tx.query(statement`
      update invitations set expires_at = now()
      where staff_id = ${id} and used_at is null and expires_at > now()
    `);
    const removed = await tx.maybeOne(sql.type(z.object({ accountId: z.int().nullable() }))`
      update staff set removed_at = now() where id = ${id} and removed_at is null
      returning account_id
    `);
    if (!removed) return false;
    await recordEvents(tx, [
      { type: 'staff-removed', ...removed, ...acting, details: { staffId: id } },
    ]);
    return true;
  });
}
