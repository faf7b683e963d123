import { sql } from 'slonik';
import { readPause, removal, REMOVAL_TYPES, type Removal } from '../../domain/backups/pause.ts';
import type { Database } from '../../platform/postgres.ts';
import { applianceId } from '../backup/databases.ts';
import type { Backup } from '../backup/snapshots.ts';

/**
 * What the database about to be replaced knows to have been taken away since the backup. Null when
 * it cannot know: it is another appliance's, or was itself restored with no such knowledge.
 */
export async function undoneRemovals(live: Database, backup: Backup): Promise<Removal[] | null> {
  if ((await applianceId(live)) !== backup.appliance) return null;
  const paused = await readPause(live);
  if (paused?.undone === null) return null;
  // From a minute earlier: an event is timed before it commits, and redoing one does no harm.
  const since = await live.any(sql.type(removal)`
    select e.type, c.code as client, coalesce(
      e.details ->> 'staffId', e.details ->> 'keyId', e.document_id::text, a.telegram_id::text, ''
    ) as id
    from events e
    left join clients c on c.id = e.client_id
    left join accounts a on a.id = e.account_id
    where e.type = any(${sql.array(REMOVAL_TYPES, 'text')})
      and e.at >= ${backup.at.toISOString()}::timestamptz - interval '1 minute'
      and not exists (
        select from bindings
        where e.type = 'unbound' and account_id = e.account_id and client_id = e.client_id
      )
    order by e.id
  `);
  const all = [...(paused?.undone ?? []), ...since];
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}
