import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import { lapseLeases } from '../rules/breaks.ts';
import { beginChange } from '../rules/link-change.ts';
import { link, type Link } from '../link.ts';
import { LINK_JSON, LINK_TABLES } from './link-json.ts';

/** A link as it stands now: a lapsed lease shows at once, before any issuer has written it down. */
export const currentLink = link.transform((stored): Link => {
  lapseLeases(beginChange(stored));
  return stored;
});

/** For the services that only read a link's progress. Oldest first. */
export function readLinks(queries: Queries, condition: FragmentSqlToken): Promise<readonly Link[]> {
  return queries.anyFirst(sql.type(z.object({ link: currentLink }))`
    select ${LINK_JSON} as link from ${LINK_TABLES} where ${condition} order by links.id
  `);
}
