import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import { IS_FRESHLY_RESTORED } from '../../domain/backups/freshly-restored.ts';
import { setAsideAt } from '../../domain/backups/set-aside.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import {
  databaseName,
  MAINTENANCE_DATABASE,
  openDatabase,
  siblingUrl,
} from '../backup/databases.ts';
import { STAGING_DIR } from '../backup/snapshots.ts';
import type { BackupSite } from '../settings.ts';
import { dropDatabase, sideDatabases } from './swap-databases.ts';

/** Counted from the folder's own time too, because the restore that it made way for may have failed. */
const SET_ASIDE_FOR_MS = 7 * 86_400_000;

/**
 * Removes what restores have put aside, since no erasure reaches it: the replaced database, what
 * a crashed restore left, and a repository that made way for copied backups. It waits for a backup
 * of the restored database, and for a week after the resume. Call it while holding the repository's
 * turn, just after the repository was found sound.
 */
export async function dropReplaced(
  live: Queries,
  { postgres, backup, documentsDir }: BackupSite,
): Promise<void> {
  const hasServed = await live.exists(sql.unsafe`
    select from backup_runs
    where kind = 'backup' and state = 'succeeded' and not ${IS_FRESHLY_RESTORED}
      and started_at > (select coalesce(max(at), '-infinity') from events where type = 'restored')
  `);
  if (!hasServed) return;
  await using held = new AsyncDisposableStack();
  const server = await openDatabase(siblingUrl(postgres.url, MAINTENANCE_DATABASE), held);
  for (const name of Object.values(sideDatabases(databaseName(postgres.url)))) {
    await dropDatabase(server, name);
  }
  await rm(join(documentsDir, STAGING_DIR), { recursive: true, force: true });
  for (const name of await readdir(backup.dir)) {
    if ((setAsideAt(name) ?? Infinity) > Date.now() - SET_ASIDE_FOR_MS) continue;
    await rm(join(backup.dir, name), { recursive: true });
  }
}
