import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { pageOf, type Page, type PageRequest } from '../page.ts';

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

/** In the order of their codes. */
export async function listClients(
  database: Queries,
  { after = '', limit }: PageRequest,
): Promise<Page<Client>> {
  const rows = await database.any(sql.type(client)`
    select ${COLUMNS} from clients
    where folded_code > ${folded(after)}
    order by folded_code
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ code }) => code);
}
