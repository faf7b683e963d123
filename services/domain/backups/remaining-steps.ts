import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { removal } from './pause.ts';

export const remainingStep = removal.extend({
  name: z.string().nullable().describe('Of what is to be removed. An account may have none.'),
  clientName: z.string().nullable(),
});
export type RemainingStep = z.output<typeof remainingStep>;

const UUID = '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$';

/**
 * The removals that a restore undid and that still have something to remove. One is left out once
 * it is redone, or if its subject was made after the backup and so has not come back.
 */
export function readRemainingSteps(
  db: Queries,
  reader: Principal,
): Promise<readonly RemainingStep[]> {
  return db.any(sql.type(remainingStep)`
    with steps as (
      select place, removal ->> 'type' as type, removal ->> 'id' as id, removal ->> 'client' as client,
        case when removal ->> 'id' ~ ${UUID} then (removal ->> 'id')::uuid end as uuid
      from pause, jsonb_array_elements(undone) with ordinality as listed (removal, place)
    )
    select s.type, s.id, subject.name, c.code as client, c.name as client_name
    from steps s
    cross join lateral (
      select name, client_id from documents
      where s.type in ('recalled', 'file-deleted') and id = s.uuid and recalled_at is null
      union all
      select a.name, client_id
      from clients join bindings on client_id = clients.id join accounts a on a.id = account_id
      where s.type = 'unbound' and code = s.client and a.number::text = s.id
      union all
      select name, null from staff where s.type = 'staff-removed' and id = s.uuid and removed_at is null
      union all
      select name, null from api_keys where s.type = 'key-revoked' and id = s.uuid and revoked_at is null
      union all
      select name, id from clients where s.type = 'client-erased' and id = s.uuid
    ) subject
    left join clients c on c.id = subject.client_id
    where ${reaches(reader, 'c.id')}
    order by s.place
  `);
}
