import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { actorName } from '../journal/actor-name.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';

export const boundAccount = z.object({
  account: z.int().describe('The Telegram user id.'),
  name: z.string().nullable().describe('As its owner has it in Telegram.'),
  username: z.string().nullable(),
  language: z.string().nullable(),
  boundAt: z.date(),
  invitedAs: z.string().nullable().describe('The name in its invitation.'),
  phone: z.string().nullable().describe('The number in its invitation, which it proved to own.'),
  invitedBy: z.string().nullable().describe('`key:<id>` or `staff:<id>`.'),
  invitedByName: z.string().nullable(),
  blockedAt: z.date().nullable().describe('Since when the account has blocked the bot.'),
});
export type BoundAccount = z.output<typeof boundAccount>;

/** Of `bindings b`, `accounts a` and `invitations i`. */
export const boundAccountColumns = sql.fragment`
  a.telegram_id as account, a.name, a.username, a.language, a.blocked_at, b.created_at as bound_at,
  i.name as invited_as, i.phone, i.created_by as invited_by,
  ${actorName(sql.fragment`i.created_by`)} as invited_by_name
`;

export async function listClientAccounts(
  db: Queries,
  reader: Principal,
  clientId: string,
  { after = '0', limit }: PageQuery,
): Promise<Page<BoundAccount>> {
  const rows = await db.any(sql.type(boundAccount)`
    select ${boundAccountColumns}
    from bindings b
    join accounts a on a.id = b.account_id
    left join invitations i on i.id = b.invitation_id
    where b.client_id = ${clientId} and ${reaches(reader, 'b.client_id')}
      and a.telegram_id > ${after}
    order by a.telegram_id
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ account }) => account);
}

export interface Binding {
  clientId: string;
  telegramId: number;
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
      json_to_recordset(${JSON.stringify(bindings)}::json) as ("clientId" uuid, "telegramId" bigint)
    ) with ordinality as given (client_id, telegram_id, place)
    left join accounts a using (telegram_id)
    left join bindings b
      on b.account_id = a.id and b.client_id = given.client_id and ${reaches(reader, 'b.client_id')}
    order by given.place
  `);
}
