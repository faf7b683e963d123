import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { cancelInvitations } from '../invitations/cancel-invitations.ts';
import { createInvitations, type NewInvitation } from '../invitations/create-invitation.ts';
import { recordEvents } from '../journal/events.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { changeAccess } from './change-access.ts';
import { clientIdsValue, clientList, listedCodes } from './client-list.ts';
import { commitAs } from './commit-as.ts';
import type { Permit, Principal } from './principal.ts';
import { reachesInvitation } from './reach.ts';
import { role, type Role } from './roles.ts';

export const staffMember = z.object({
  id: z.guid(),
  name: z.string(),
  role,
  clients: clientList.describe(
    'The codes of the clients to which the member is limited, beside those for which they are ' +
      'responsible. Null is the whole office.',
  ),
  account: z
    .int()
    .nullable()
    .describe('The number of its account, once the invitation is accepted.'),
  email: z.string().nullable().describe('Its address, if the member was invited by e-mail.'),
  held: z.boolean().describe('Since a restore, the member has no rights until they are confirmed.'),
  createdAt: z.date(),
});
export type StaffMember = z.output<typeof staffMember>;

export const memberColumns = (reader: Principal): FragmentSqlToken => sql.fragment`
  s.id, s.name, s.role, ${listedCodes(reader, 's')} as clients, s.is_held as held, s.created_at,
  (select number from accounts where id = s.account_id) as account,
  (select email from accounts where id = s.account_id) as email
`;

interface Terms {
  /** In E.164. */
  phone?: string | undefined;
  /** As `readEmailAddress` spells it. */
  email?: string | undefined;
  ttlMs: number;
}

export interface NewMember extends Terms {
  name: string;
  role: Role;
  clientIds: readonly string[] | null;
}

/** Adds a member, who has no account until they accept the invitation. */
export function inviteStaff(
  database: Database,
  asked: Permit<'manage-access'>,
  { name, role, clientIds, phone, email, ttlMs }: NewMember,
): Promise<NewInvitation & { staff: StaffMember }> {
  return commitAs(database, asked, async (tx, permit) => {
    const staff = await tx.one(sql.type(staffMember)`
      insert into staff as s (name, role, client_ids, created_by)
      values (${name}, ${role}, ${clientIdsValue(clientIds)}, ${permit.actor})
      returning ${memberColumns(permit)}
    `);
    const details = { staffId: staff.id, role, ...(clientIds && { clients: clientIds.length }) };
    await recordEvents(tx, [{ type: 'staff-added', ...permit.acting, details }]);
    const [made] = await createInvitations(
      tx,
      permit,
      [{ staffId: staff.id, phone, email }],
      ttlMs,
    );
    return { staff, ...made! };
  });
}

/**
 * Takes the place of the member's earlier invitation, whose phone and address it keeps unless given
 * others. A phone alone drops the address, whose mail would let its reader in without that phone.
 * A member with an e-mail account can be invited again, as after losing their passkey.
 */
export function inviteStaffAgain(
  database: Database,
  asked: Permit<'manage-access'>,
  staffId: string,
  { phone, email, ttlMs }: Terms,
): Promise<(NewInvitation & { staff: StaffMember }) | 'unknown' | 'has-account'> {
  return changeAccess(database, asked, async (tx, permit) => {
    const staff = await tx.maybeOne(sql.type(staffMember)`
      select ${memberColumns(permit)} from staff s where id = ${staffId} and removed_at is null
    `);
    if (!staff) return 'unknown';
    if (staff.account !== null && staff.email === null) return 'has-account';
    const cancellation = { reason: 'renewed', ...permit.acting } as const;
    await cancelInvitations(tx, sql.fragment`i.staff_id = ${staffId}`, cancellation);
    const earlier = await tx.maybeOne(sql.type(
      z.object({ phone: z.string().nullable(), email: z.string().nullable() }),
    )`
      select phone, (select email from accounts where id = i.mailed_to) as email
      from invitations i where staff_id = ${staffId} and ${reachesInvitation(permit, 'i')}
      order by created_at desc limit 1
    `);
    const [made] = await createInvitations(
      tx,
      permit,
      [
        {
          staffId,
          phone: phone ?? earlier?.phone,
          email: email ?? (phone ? null : earlier?.email),
        },
      ],
      ttlMs,
    );
    return { staff, ...made! };
  });
}

/** The present members, oldest first. */
export async function listStaff(
  database: Queries,
  reader: Principal,
  { after, limit }: PageQuery,
): Promise<Page<StaffMember>> {
  const rows = await database.any(sql.type(staffMember)`
    select ${memberColumns(reader)} from staff s
    where s.removed_at is null and (
      ${after === undefined}
      or (s.created_at, s.id) > (select created_at, id from staff where id = ${after ?? null})
    )
    order by s.created_at, s.id
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

/** An account can be only one member's. */
export function memberWithAddress(db: Queries, email: string): Promise<string | null> {
  return db.maybeOneFirst(sql.type(z.object({ id: z.guid() }))`
    select s.id from staff s join accounts a on a.id = s.account_id
    where a.email = ${email} and s.removed_at is null
  `);
}

const isPresentMember = (tx: Queries, staffId: string): Promise<boolean> =>
  tx.exists(sql.unsafe`select from staff where id = ${staffId} and removed_at is null`);

/** False if there is no such present member. */
export function changeRole(
  database: Database,
  asked: Permit<'manage-access'>,
  { id, role }: { id: string; role: Role },
): Promise<boolean> {
  return changeAccess(database, asked, async (tx, { acting }) => {
    const { rowCount } = await tx.query(statement`
      update staff set role = ${role} where id = ${id} and removed_at is null and role <> ${role}
    `);
    if (rowCount === 0) return isPresentMember(tx, id);
    await recordEvents(tx, [{ type: 'role-changed', ...acting, details: { staffId: id, role } }]);
    return true;
  });
}

/** Null gives the member the whole office. False if there is no such present member. */
export function limitMember(
  database: Database,
  asked: Permit<'manage-access'>,
  { id, clientIds }: { id: string; clientIds: readonly string[] | null },
): Promise<boolean> {
  return changeAccess(database, asked, async (tx, { acting }) => {
    const wanted = clientIdsValue(clientIds);
    const { rowCount } = await tx.query(statement`
      update staff set client_ids = ${wanted}
      where id = ${id} and removed_at is null and client_ids is distinct from ${wanted}
    `);
    if (rowCount === 0) return isPresentMember(tx, id);
    const details = { staffId: id, clients: clientIds && clientIds.length };
    await recordEvents(tx, [{ type: 'limits-changed', ...acting, details }]);
    return true;
  });
}
