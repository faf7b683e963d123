import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { searchPatterns } from '../documents/search-patterns.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { contact } from './contacts.ts';
import { clientMatches } from './search-clients.ts';

/** Always text, so that `007` and `7` stay two clients. It must fit in a URL's path. */
export const clientCode = z
  .string('expected the code as a string, in quotes, so that it keeps its leading zeros')
  .normalize('NFC')
  .trim()
  .refine(
    (code) => /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(code),
    'expected up to 64 letters, digits, dots, dashes or underscores, led by a letter or digit',
  )
  .describe('Up to 64 letters, digits, dots, dashes or underscores. Letter case is ignored.');

export const client = z.object({
  id: z.guid(),
  code: z.string(),
  name: z.string(),
  responsible: z
    .object({ id: z.guid(), name: z.string() })
    .nullable()
    .describe('The member of staff whose client it is.'),
  contacts: z.array(contact),
  createdAt: z.date(),
});
export type Client = z.output<typeof client>;

/** Of `clients c`. */
export const RESPONSIBLE = sql.fragment`(
  select json_build_object('id', id, 'name', name) from staff where id = c.responsible_id
)`;
export const CLIENT_COLUMNS = sql.fragment`
  c.id, c.code, c.name, ${RESPONSIBLE} as responsible, c.contacts, c.created_at
`;

/** The same expression as the column `folded_code`. */
const folded = (code: FragmentSqlToken | string): FragmentSqlToken =>
  sql.fragment`(lower(${code}::text collate "und-x-icu") collate "C")`;

export function findClient(db: Queries, reader: Principal, code: string): Promise<Client | null> {
  return db.maybeOne(sql.prepared('find_client', client)`
    select ${CLIENT_COLUMNS} from clients c
    where folded_code = ${folded(code)} and ${reaches(reader, 'c.id')}
  `);
}

/** Each code's client, in their order. Null where there is none. */
export function findClientIds(
  db: Queries,
  reader: Principal,
  codes: readonly string[],
): Promise<readonly (string | null)[]> {
  return db.anyFirst(sql.type(z.object({ id: z.string().nullable() }))`
    select c.id
    from unnest(${sql.array(codes, 'text')}) with ordinality as given (code, place)
    left join clients c
      on c.folded_code = ${folded(sql.fragment`given.code`)} and ${reaches(reader, 'c.id')}
    order by given.place
  `);
}

const knownClient = z.object({ id: z.string(), code: z.string(), name: z.string() });
export type KnownClient = z.output<typeof knownClient>;

export function everyClient(db: Queries, reader: Principal): Promise<readonly KnownClient[]> {
  return db.any(sql.type(knownClient)`
    select id, code, name from clients where ${reaches(reader, 'id')}
  `);
}

export const listedClient = client.extend({
  accounts: z.int().describe('How many accounts are bound to it, passes included.'),
});
export type ListedClient = z.output<typeof listedClient>;

export interface ClientFilter {
  id?: string;
  search?: string | undefined;
  /** A pass does not count: it soon ends, and its client is still to be invited. */
  accounts?: 'none' | undefined;
}

/** In the order of their codes. */
export async function listClients(
  db: Queries,
  reader: Principal,
  { after = '', limit, id, search = '', accounts }: PageQuery & ClientFilter,
): Promise<Page<ListedClient>> {
  const conditions = [
    sql.fragment`folded_code > ${folded(after)}`,
    ...(await searchPatterns(db, search)).map(clientMatches),
  ];
  if (id) conditions.push(sql.fragment`c.id = ${id}`);
  const rows = await db.any(sql.type(listedClient)`
    select ${CLIENT_COLUMNS}, bound.accounts
    from clients c, lateral (select count(*) as accounts from bindings where client_id = c.id) bound
    where ${reaches(reader, 'c.id')} and ${sql.join(conditions, sql.fragment` and `)}
      and (${accounts !== 'none'} or not exists (
        select from bindings b join accounts a on a.id = b.account_id
        where b.client_id = c.id and a.channel <> 'pass'
      ))
    order by folded_code
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ code }) => code);
}

export function findClientCode(db: Queries, reader: Principal, id: string): Promise<string | null> {
  return db.maybeOneFirst(sql.type(z.object({ code: z.string() }))`
    select code from clients where id = ${id} and ${reaches(reader, 'id')}
  `);
}
