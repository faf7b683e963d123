import { sql } from 'slonik';
import { IS_FRESHLY_RESTORED } from '../../domain/backups/freshly-restored.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import {
  databaseName,
  MAINTENANCE_DATABASE,
  openDatabase,
  siblingUrl,
} from '../backup/databases.ts';
import { dropDatabase, sideDatabases } from './swap-databases.ts';

/**
 * Drops the database that a restore replaced, and any that a crashed restore left, since no erasure
 * reaches them. It waits for a backup of the restored database, and for a week after the resume.
 * Call it while holding the repository's turn, just after the repository was found sound.
 */
export async function dropReplacedDatabase(live: Queries, liveUrl: string): Promise<void> {
  const hasServed = await live.exists(sql.unsafe`
    select from backup_runs
    where kind = 'backup' and state = 'succeeded' and not ${IS_FRESHLY_RESTORED}
      and started_at > (select coalesce(max(at), '-infinity') from events where type = 'restored')
  `);
  if (!hasServed) return;
  await using held = new AsyncDisposableStack();
  const server = await openDatabase(siblingUrl(liveUrl, MAINTENANCE_DATABASE), held);
  for (const name of Object.values(sideDatabases(databaseName(liveUrl)))) {
    await dropDatabase(server, name);
  }
}
