import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';

/** Whether a row of `clients` has one of `searchPatterns` in its code or name. */
export function clientMatches(pattern: string): FragmentSqlToken {
  return sql.fragment`search_text like ${pattern}`;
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
