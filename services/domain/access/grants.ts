import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { boundAccount, boundAccountColumns } from '../directory/client-accounts.ts';
import { IS_OPEN } from '../invitations/invitation-state.ts';
import { apiKey, keyColumns } from './api-keys.ts';
import type { Permit } from './principal.ts';
import { reaches, reachesInvitation } from './reach.ts';
import { memberColumns, staffMember } from './staff.ts';

const letIn = boundAccount.extend({ client: z.string(), clientName: z.string() });

const summary = z.object({
  name: z.string().describe("The member's or the key's."),
  hasLeft: z.boolean().describe('Whether the member is removed, or the key revoked.'),
  openInvitations: z.int().describe('How many its leaving cancels.'),
  subscriptions: z.int().describe('How many its leaving ends.'),
  responsibleFor: z.int().describe('How many clients have it as their member.'),
});

export const grants = summary.extend({
  keys: z.array(apiKey).describe('The live keys that it made.'),
  staff: z
    .array(staffMember)
    .describe('The present members that it added, or whose account it invited.'),
  accounts: z.array(letIn).describe("The bound accounts that it invited, and a member's own."),
});
export type Grants = z.output<typeof grants>;

/**
 * The access that a member or a key has given to others, and that its leaving does not end. What
 * its keys gave counts too, down any chain of keys: whoever made a key may have kept it.
 */
export async function readGrants(
  db: Queries,
  permit: Permit<'manage-access'>,
  actor: string,
): Promise<Grants | null> {
  const found = await db.maybeOne(sql.type(summary)`
    select name, has_left,
      (
        select count(*) from invitations i
        where created_by = ${actor} and ${reachesInvitation(permit, 'i')} and ${IS_OPEN}
      ) as open_invitations,
      (select count(*) from subscriptions where created_by = ${actor}) as subscriptions,
      (select count(*) from clients where responsible_id = own.id) as responsible_for
    from (
      select id, name, removed_at is not null as has_left from staff where 'staff:' || id = ${actor}
      union all
      select id, name, revoked_at is not null from api_keys where 'key:' || id = ${actor}
    ) own
  `);
  if (!found) return null;
  const makers = sql.fragment`(
    with recursive makers (actor) as (
      select ${actor}::text
      union select 'key:' || id from api_keys join makers on created_by = makers.actor
    )
    select actor from makers
  )`;
  const keys = await db.any(sql.type(apiKey)`
    select ${keyColumns(permit)} from api_keys k
    where revoked_at is null and created_by in ${makers}
    order by created_at, id
  `);
  const staff = await db.any(sql.type(staffMember)`
    select ${memberColumns(permit)} from staff s
    where removed_at is null and 'staff:' || id <> ${actor} and (
      created_by in ${makers} or exists (
        select from invitations i
        where i.staff_id = s.id and i.used_by = s.account_id and i.created_by in ${makers}
          and ${reachesInvitation(permit, 'i')}
      )
    )
    order by created_at, id
  `);
  // A member handles other people's invitations all day, and may have opened one.
  const ownAccount = sql.fragment`(select account_id from staff where 'staff:' || id = ${actor})`;
  const accounts = await db.any(sql.type(letIn)`
    select ${boundAccountColumns}, c.code as client, c.name as client_name
    from bindings b
    join accounts a on a.id = b.account_id
    left join invitations i on i.id = b.invitation_id
    join clients c on c.id = b.client_id
    where (i.created_by in ${makers} or a.id = ${ownAccount}) and ${reaches(permit, 'c.id')}
    order by c.folded_code, a.number
  `);
  return { ...found, keys: [...keys], staff: [...staff], accounts: [...accounts] };
}
