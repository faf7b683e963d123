import { sql } from 'slonik';
import { z } from 'zod';
import { HOST } from '../../domain/access/principal.ts';
import { readPause, removal, REMOVAL_TYPES, type Removal } from '../../domain/backups/pause.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { applianceId } from '../backup/databases.ts';
import type { Backup } from '../backup/snapshots.ts';

/** The restore itself redoes the end of a key or a member, if both databases have its row. */
async function isRedone(
  { type, id }: Removal,
  live: Database,
  restored: Database,
): Promise<boolean> {
  if (type !== 'key-revoked' && type !== 'staff-removed') return false;
  const [table, endedAt] =
    type === 'key-revoked' ? ['api_keys', 'revoked_at'] : ['staff', 'removed_at'];
  const row = sql.fragment`select from ${sql.identifier([table])} where id = ${id}`;
  return (
    (await live.exists(sql.unsafe`${row} and ${sql.identifier([endedAt])} is not null`)) &&
    (await restored.exists(sql.unsafe`${row}`))
  );
}

const codeOf = (database: Database, clientId: string): Promise<string | null> =>
  database.maybeOneFirst(sql.type(z.object({ code: z.string() }))`
    select code from clients where id = ${clientId}
  `);

/**
 * What the database about to be replaced knows to have been taken away since the backup. Null when
 * it cannot know: it is another appliance's, or was itself restored with no such knowledge.
 */
export async function undoneRemovals(
  live: Database,
  restored: Database,
  backup: Backup,
): Promise<Removal[] | null> {
  if ((await applianceId(live)) !== backup.appliance) return null;
  const paused = await readPause(live, HOST);
  if (paused?.undone === null) return null;
  // From a minute earlier: an event is timed before it commits, and redoing one does no harm.
  const since = await live.any(sql.type(removal.extend({ clientId: z.string().nullable() }))`
    select e.type, e.client_id, c.code as client, coalesce(
      e.details ->> 'staffId', e.details ->> 'keyId',
      e.document_id::text, a.number::text, e.client_id::text, ''
    ) as id
    from events e
    left join clients c on c.id = e.client_id
    left join accounts a on a.id = e.account_id
    where e.type = any(${sql.array(REMOVAL_TYPES, 'text')})
      and e.at >= ${backup.at.toISOString()}::timestamptz - interval '1 minute'
      -- Retention deletes files too, and will do so again by itself.
      and (e.type <> 'file-deleted' or exists (
        select from incoming_files where document_id = e.document_id and removed_by = 'staff'
      ))
      -- The restore itself ends every pass.
      and a.channel is distinct from 'pass'
      -- Erasing the client again redoes whatever else was taken from them.
      and (e.client_id is null or c.id is not null or e.type = 'client-erased')
      and not exists (
        select from bindings
        where e.type = 'unbound' and account_id = e.account_id and client_id = e.client_id
      )
    order by e.id
  `);
  const all: Removal[] = [];
  // The steps are to be redone in the restored database, which has each client's code of the time.
  const recoded: Removal[] = [];
  for (const { clientId, ...each } of since) {
    recoded.push({
      ...each,
      client: (clientId && (await codeOf(restored, clientId))) ?? each.client,
    });
  }
  for (const each of [...(paused?.undone ?? []), ...recoded]) {
    if (await isRedone(each, live, restored)) continue;
    // Only the backup still knows an erased client's code. One that this backup lacks stays listed,
    // for a later backup may be restored next.
    const client = each.type === 'client-erased' ? await codeOf(restored, each.id) : each.client;
    all.push({ ...each, client });
  }
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}
