import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Principal } from './principal.ts';
import { column, reaches } from './reach.ts';

export const clientList = z
  .array(z.string())
  .nullable()
  .describe('The codes of the clients to which it is limited. Null is the whole office.');

/** The codes behind the `client_ids` of a member or a key, as far as the reader knows them. */
export function listedCodes(reader: Principal, alias: string): FragmentSqlToken {
  const ids = column(`${alias}.client_ids`);
  return sql.fragment`case when ${ids} is not null then array(
    select c.code from unnest(${ids}) as listed (id) join clients c using (id)
    where ${reaches(reader, 'c.id')}
    order by c.folded_code
  ) end`;
}

export function clientIdsValue(clientIds: readonly string[] | null): FragmentSqlToken {
  return sql.fragment`${clientIds && sql.array([...new Set(clientIds)].sort(), 'uuid')}::uuid[]`;
}
