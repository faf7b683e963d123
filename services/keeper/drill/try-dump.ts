import { sql } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres/database.ts';
import { migrate, readMigrations } from '../../platform/postgres/migrate.ts';
import {
  databaseName,
  MAINTENANCE_DATABASE,
  openDatabase,
  siblingUrl,
} from '../backup/databases.ts';
import { loadDump, readDump } from '../backup/load-dump.ts';
import { roomToFill } from '../backup/room.ts';
import type { Run } from '../backup/run-kinds.ts';
import type { Backup } from '../backup/snapshots.ts';
import { createScratch, dropDatabase } from '../restore/swap-databases.ts';

const serverFacts = z.object({ sizeBytes: z.number(), isOwn: z.boolean() });

/**
 * Loads and migrates the dump as a restore would, in a scratch database that goes with `held`.
 * Without room for that it only reads the dump through, and answers nothing.
 */
export async function tryDump(
  { database, site, repository }: Run,
  backup: Backup,
  held: AsyncDisposableStack,
): Promise<Database | undefined> {
  const name = `${databaseName(site.postgres.url)}_drill`;
  const server = await openDatabase(siblingUrl(site.postgres.url, MAINTENANCE_DATABASE), held);
  // A drill that was killed has left its own.
  await dropDatabase(server, name);
  // Talon is no superuser on an outside server, whose disk it cannot measure.
  const { sizeBytes, isOwn } = await database.one(sql.type(serverFacts)`
    select pg_database_size(current_database())::float8 as size_bytes, rolsuper as is_own
    from pg_roles where rolname = current_user
  `);
  const room = roomToFill(site.backup);
  // The load writes everything twice: to the write-ahead log, and to the tables.
  if (!isOwn || (await room.spareBytes()) < 2 * sizeBytes) {
    await readDump(repository, backup);
    return undefined;
  }
  held.defer(() => dropDatabase(server, name));
  await createScratch(server, name);
  const url = siblingUrl(site.postgres.url, name);
  await room.within((short) => loadDump(repository.until(short), backup, url));
  const scratch = await openDatabase(url, held);
  await migrate(scratch, await readMigrations());
  return scratch;
}
