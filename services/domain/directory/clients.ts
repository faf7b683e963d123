import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres.ts';
import { searchPatterns } from '../documents/search-form.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { pageOf, type Page, type PageRequest } from '../page.ts';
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
  createdAt: z.date(),
});
export type Client = z.output<typeof client>;

const COLUMNS = sql.fragment`id, code, name, created_at`;

/** The same expression as the column `folded_code`. */
const folded = (code: string): FragmentSqlToken =>
  sql.fragment`(lower(${code}::text collate "und-x-icu") collate "C")`;

/** Null if the code is taken. */
export function addClient(
  database: Database,
  { code, name }: { code: string; name: string },
  acting: Acting,
): Promise<Client | null> {
  return database.transaction(async (tx) => {
    const added = await tx.maybeOne(sql.type(client)`
      insert into clients (code, name) values (${code}, ${name})
      on conflict (folded_code) do nothing
      returning ${COLUMNS}
    `);
    if (added) await recordEvents(tx, [{ type: 'client-added', clientId: added.id, ...acting }]);
    return added;
  });
}

export function findClient(database: Queries, code: string): Promise<Client | null> {
  return database.maybeOne(sql.prepared('find_client', client)`
    select ${COLUMNS} from clients where folded_code = ${folded(code)}
  `);
}

/** Null if no client has the code. The journal keeps neither name. */
export function renameClient(
  database: Database,
  { code, name }: { code: string; name: string },
  acting: Acting,
): Promise<Client | null> {
  return database.transaction(async (tx) => {
    const renamed = await tx.maybeOne(sql.type(client)`
      update clients set name = ${name} where folded_code = ${folded(code)} and name <> ${name}
      returning ${COLUMNS}
    `);
    if (!renamed) return findClient(tx, code);
    await recordEvents(tx, [{ type: 'client-renamed', clientId: renamed.id, ...acting }]);
    return renamed;
  });
}

export const listedClient = client.extend({
  accounts: z.int().describe('How many Telegram accounts are bound to it.'),
});

export interface ClientFilter {
  search?: string | undefined;
  accounts?: 'none' | undefined;
}

/** In the order of their codes. */
export async function listClients(
  database: Queries,
  { after = '', limit, search = '', accounts }: PageRequest & ClientFilter,
): Promise<Page<z.output<typeof listedClient>>> {
  const bindings = sql.fragment`from bindings where client_id = clients.id`;
  const conditions = [
    sql.fragment`folded_code > ${folded(after)}`,
    ...searchPatterns(search).map(clientMatches),
  ];
  if (accounts === 'none') conditions.push(sql.fragment`not exists (select ${bindings})`);
  const rows = await database.any(sql.type(listedClient)`
    select ${COLUMNS}, (select count(*) ${bindings}) as accounts from clients
    where ${sql.join(conditions, sql.fragment` and `)}
    order by folded_code
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ code }) => code);
}
