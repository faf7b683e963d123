import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { actorName } from '../journal/actor-name.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { accountIdentity, IDENTITY_COLUMNS } from './account-identity.ts';

export const boundAccount = accountIdentity.extend({
  language: z.string().nullable(),
  boundAt: z.date(),
  invitedAs: z.string().nullable().describe('The name in its invitation.'),
  phone: z.string().nullable().describe('The number in its invitation, which it proved to own.'),
  invitedBy: z.string().nullable().describe('`key:<id>` or `staff:<id>`.'),
  invitedByName: z.string().nullable(),
  blockedAt: z
    .date()
    .nullable()
    .describe('Since when it has blocked the bot, or its mail server has refused the address.'),
});
export type BoundAccount = z.output<typeof boundAccount>;

/** Of `bindings b`, `accounts a` and `invitations i`. */
export const boundAccountColumns = sql.fragment`
  ${IDENTITY_COLUMNS}, a.language, a.blocked_at, b.created_at as bound_at,
  i.name as invited_as, i.phone, i.created_by as invited_by,
  ${actorName(sql.fragment`i.created_by`)} as invited_by_name
`;

export async function listClientAccounts(
  db: Queries,
  reader: Principal,
  clientId: string,
  { after, limit }: PageQuery,
): Promise<Page<BoundAccount>> {
  const rows = await db.any(sql.type(boundAccount)`
    select ${boundAccountColumns}
    from bindings b
    join accounts a on a.id = b.account_id
    left join invitations i on i.id = b.invitation_id
    where b.client_id = ${clientId} and ${reaches(reader, 'b.client_id')}
      and (${after === undefined} or a.number > ${after ?? null})
    order by a.number
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ account }) => account);
}

export interface Binding {
  clientId: string;
  /** The account's number. */
  account: number;
}

/** The id of each account, in their order. Null for one that is not bound to that client. */
export function findBoundAccountIds(
  db: Queries,
  reader: Principal,
  bindings: readonly Binding[],
): Promise<readonly (number | null)[]> {
  return db.anyFirst(sql.type(z.object({ accountId: z.int().nullable() }))`
    select b.account_id
    from rows from (
      json_to_recordset(${JSON.stringify(bindings)}::json) as ("clientId" uuid, account bigint)
    ) with ordinality as given (client_id, number, place)
    left join accounts a using (number)
    left join bindings b
      on b.account_id = a.id and b.client_id = given.client_id and ${reaches(reader, 'b.client_id')}
    order by given.place
  `);
}
