import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';
import { accountIdentity, IDENTITY_COLUMNS, NUMBER_MEANS } from '../directory/account-identity.ts';
import { actorName } from '../journal/actor-name.ts';

export const recordAccount = accountIdentity.extend({
  account: z.int().nullable().describe(`${NUMBER_MEANS} Null once erased.`),
  invitedBy: z.string().nullable().describe('`key:<id>` or `staff:<id>`.'),
  invitedByName: z.string().nullable(),
  invitedAt: z.date().nullable(),
  boundAt: z.date().nullable(),
  unboundAt: z.date().nullable(),
  blockedAt: z
    .date()
    .nullable()
    .describe('Since when it is known to have blocked the bot or be gone.'),
});
export type RecordAccount = z.output<typeof recordAccount>;

/**
 * Every binding that gave a right to the document, ended ones too, oldest first. An account that
 * was later left out of the document is listed if it had been told of it, or had a link.
 */
export function readRecordAccounts(
  db: Queries,
  reader: Principal,
  documentId: string,
): Promise<readonly RecordAccount[]> {
  return db.any(sql.type(recordAccount)`
    select
      ${IDENTITY_COLUMNS}, i.created_by as invited_by,
      ${actorName(sql.fragment`i.created_by`)} as invited_by_name, i.created_at as invited_at,
      period.bound_at, period.unbound_at, a.blocked_at
    from documents d,
      lateral (
        select account_id, invitation_id, created_at as bound_at, null as unbound_at
        from bindings where client_id = d.client_id
        union all
        select ended.account_id, (began.details ->> 'invitationId')::uuid, began.at, ended.at
        from events ended
        left join lateral (
          select at, details from events
          where type = 'bound' and client_id = d.client_id and account_id = ended.account_id
            and id < ended.id
          order by id desc limit 1
        ) began on true
        where ended.type = 'unbound' and ended.client_id = d.client_id and ended.at >= d.created_at
      ) period
    left join accounts a on a.id = period.account_id
    left join invitations i on i.id = period.invitation_id
    where d.id = ${documentId} and ${reachesDocument(reader, 'd')}
      and (period.bound_at > d.recalled_at) is not true
      and (
        is_chosen(a.id, d.chosen_ids)
        or exists (select from events where document_id = d.id and account_id = a.id and type <> 'refused')
      )
    order by period.bound_at, a.id
  `);
}
