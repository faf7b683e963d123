import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';

/** Whether a row of `clients` has the pattern in its code or name, compared as by `searchForm`. */
export function clientMatches(pattern: string): FragmentSqlToken {
  return sql.fragment`
    replace(lower(normalize(code || ' ' || name, nfkc) collate "und-x-icu"), 'ё', 'е') like ${pattern}
  `;
}

export function matchingClientIds(
  database: Queries,
  reader: Principal,
  pattern: string,
): Promise<readonly string[]> {
  return database.anyFirst(sql.type(z.object({ id: z.guid() }))`
    select id from clients where ${reaches(reader, 'id')} and ${clientMatches(pattern)}
  `);
}
