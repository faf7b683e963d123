import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { reachesInvitation } from '../access/reach.ts';
import { actorName } from '../journal/actor-name.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { cancelInvitations } from './cancel-invitations.ts';
import { createInvitations, type NewInvitation } from './create-invitation.ts';
import { IS_OUTSTANDING } from './invitation-state.ts';
import type { InvitationsPolicy } from './policy.ts';

export const invitationRecord = z.object({
  id: z.guid(),
  client: z.string().nullable().describe("The client's code. Null in an invitation to staff."),
  clientName: z.string().nullable(),
  staffId: z.guid().nullable(),
  name: z.string().nullable().describe('Whom it is for.'),
  phone: z.string().nullable().describe('In E.164. Only the account with this number is bound.'),
  email: z.string().nullable().describe('Where it is mailed.'),
  emailRefused: z.boolean().describe('The mail server has refused that address.'),
  state: z.enum(['open', 'expired', 'used', 'renewed', 'cancelled']),
  createdBy: z.string().describe('`key:<id>` or `staff:<id>`.'),
  createdByName: z.string().nullable(),
  createdAt: z.date(),
  expiresAt: z.date(),
});
export type InvitationRecord = z.output<typeof invitationRecord>;

const records = (reader: Principal) => sql.fragment`
  select
    i.id, c.code as client, c.name as client_name, i.staff_id, coalesce(i.name, s.name) as name,
    i.phone, i.created_by, ${actorName(sql.fragment`i.created_by`)} as created_by_name,
    a.email, a.blocked_at is not null as email_refused, i.created_at, i.expires_at,
    case
      when i.used_at is not null then 'used'
      when i.renewed then 'renewed'
      when i.cancelled_at is not null or s.removed_at is not null then 'cancelled'
      when i.expires_at <= now() then 'expired'
      else 'open'
    end as state
  from invitations i
  left join clients c on c.id = i.client_id
  left join staff s on s.id = i.staff_id
  left join accounts a on a.id = i.mailed_to
  where ${reachesInvitation(reader, 'i')}
`;

export function findInvitation(
  db: Queries,
  reader: Principal,
  id: string,
): Promise<InvitationRecord | null> {
  return db.maybeOne(sql.type(invitationRecord)`${records(reader)} and i.id = ${id}`);
}

export function findInvitations(
  db: Queries,
  reader: Principal,
  ids: readonly string[],
): Promise<readonly InvitationRecord[]> {
  return db.any(sql.type(invitationRecord)`
    ${records(reader)} and i.id = any(${sql.array(ids, 'uuid')})
  `);
}

/** The open ones and, if asked, those that ran out unused. Newest first. */
export async function listInvitations(
  db: Queries,
  reader: Principal,
  { clientId, expired = false }: { clientId?: string; expired?: boolean },
  { after, limit }: PageQuery,
): Promise<Page<InvitationRecord>> {
  const rows = await db.any(sql.type(invitationRecord)`
    ${records(reader)}
      and ${IS_OUTSTANDING} and s.removed_at is null
      and (${expired} or i.expires_at > now())
      and (${clientId === undefined} or i.client_id = ${clientId ?? null})
      and (${after === undefined} or (i.created_at, i.id) < (
        select created_at, id from invitations last
        where id = ${after ?? null} and ${reachesInvitation(reader, 'last')}
      ))
    order by i.created_at desc, i.id desc
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

/** The invitation as it then stands, which is `used` if somebody was quicker. */
export function cancelInvitation(
  database: Database,
  asked: Permit<'invite'>,
  id: string,
): Promise<InvitationRecord | null> {
  return commitAs(database, asked, async (tx, permit) => {
    const isThis = sql.fragment`i.id = ${id} and ${reachesInvitation(permit, 'i')}`;
    await cancelInvitations(tx, isThis, { reason: 'cancelled', ...permit.acting });
    return findInvitation(tx, permit, id);
  });
}

/** A new code for the same person, in place of one that is open or has run out. */
export function renewInvitation(
  database: Database,
  asked: Permit<'invite'>,
  id: string,
  { ttl, staffTtl }: InvitationsPolicy,
): Promise<{ old: InvitationRecord; renewed?: NewInvitation | undefined } | null> {
  return commitAs(database, asked, async (tx, permit) => {
    const old = await findInvitation(tx, permit, id);
    if (!old || old.state === 'cancelled') return old && { old };
    const cancellation = { reason: 'renewed', ...permit.acting } as const;
    const ended = await cancelInvitations(tx, sql.fragment`i.id = ${id}`, cancellation);
    const [renewed] = await createInvitations(tx, permit, ended, old.staffId ? staffTtl : ttl);
    return { old: (await findInvitation(tx, permit, id))!, renewed };
  });
}
