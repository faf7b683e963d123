import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { actorName } from '../journal/actor-name.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { PASS_STATE, passState } from './pass-state.ts';

export const passRecord = z.object({
  id: z.guid(),
  client: z.string().describe("The client's code."),
  clientName: z.string(),
  account: z.int().describe("The number of the pass's account, as in a document's `accounts`."),
  name: z.string().nullable().describe('Whom it is for.'),
  state: passState.describe('`locked`: it was given too many wrong PINs.'),
  triesLeft: z.int().describe('How many more wrong PINs lock it.'),
  createdBy: z.string().describe('`key:<id>`, `staff:<id>` or `host`.'),
  createdByName: z.string().nullable(),
  createdAt: z.date(),
  expiresAt: z.date(),
  openedAt: z.date().nullable().describe('When the right PIN was last given.'),
});
export type PassRecord = z.output<typeof passRecord>;

const records = (reader: Principal): FragmentSqlToken => sql.fragment`
  select p.id, c.code as client, c.name as client_name, a.number as account, a.name,
    ${PASS_STATE} as state, p.tries_left, p.created_by,
    ${actorName(sql.fragment`p.created_by`)} as created_by_name,
    p.created_at, p.expires_at, p.opened_at
  from passes p
  join clients c on c.id = p.client_id
  join accounts a on a.id = p.account_id
  where ${reaches(reader, 'p.client_id')}
`;

export function findPass(db: Queries, reader: Principal, id: string): Promise<PassRecord | null> {
  return db.maybeOne(sql.type(passRecord)`${records(reader)} and p.id = ${id}`);
}

/** All of a client's passes, ended ones too. Newest first. */
export async function listPasses(
  db: Queries,
  reader: Principal,
  clientId: string,
  { after, limit }: PageQuery,
): Promise<Page<PassRecord>> {
  const rows = await db.any(sql.type(passRecord)`
    ${records(reader)} and p.client_id = ${clientId}
      and (${after === undefined} or (p.created_at, p.id) < (
        select created_at, id from passes where id = ${after ?? null} and client_id = ${clientId}
      ))
    order by p.created_at desc, p.id desc
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}
