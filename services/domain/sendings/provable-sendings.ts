// The sendings of which an account may have a proof. Their documents may be recalled or deleted by now.
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';

const provableRow = z.object({
  id: z.string(),
  title: z.string().nullable(),
  clientName: z.string(),
  createdAt: z.date(),
});
export type ProvableSending = z.output<typeof provableRow>;

/** Newest first. `offset 0` has them sorted before the costly test, which then stops at a limit. */
const provable = (accountId: number, condition: FragmentSqlToken): FragmentSqlToken => sql.fragment`
  select * from (
    select s.id, s.title, c.name as client_name, s.created_at
    from sendings s
    join bindings b on b.client_id = s.client_id and ${accountOwns(accountId, 'b')}
    join clients c on c.id = s.client_id
    where ${condition}
    order by s.created_at desc, s.id desc offset 0
  ) s
  where exists (select from own_sending_events(${accountId}, s.id))
  order by created_at desc, id desc
`;

export function findProvableSending(
  db: Queries,
  accountId: number,
  sendingId: string,
): Promise<ProvableSending | null> {
  const isThis = sql.fragment`s.id = ${sendingId}`;
  return db.maybeOne(sql.type(provableRow)`${provable(accountId, isThis)}`);
}

export async function listProvableSendings(
  db: Queries,
  accountId: number,
  { after, limit }: PageQuery,
): Promise<Page<ProvableSending>> {
  const isLater = after
    ? sql.fragment`(s.created_at, s.id) < (
        select last.created_at, last.id from sendings last join bindings own using (client_id)
        where last.id = ${after} and ${accountOwns(accountId, 'own')}
      )`
    : sql.fragment`true`;
  const rows = await db.any(sql.type(provableRow)`
    ${provable(accountId, isLater)} limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}
