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

const scratchName = (liveUrl: string): string => `${databaseName(liveUrl)}_drill`;

/** Talon is no superuser on an outside server, whose disk it cannot measure. */
const IS_OWN_SERVER = sql.fragment`(select rolsuper from pg_roles where rolname = current_user)`;

const serverFacts = z.object({ sizeBytes: z.number(), isOwn: z.boolean() });

/**
 * Drops the database of a drill that was killed. No erasure reaches it, and it may take the room of
 * the backup that the next drill waits for. Hold the turn.
 */
export async function dropLeftScratch(live: Database, liveUrl: string): Promise<void> {
  const name = scratchName(liveUrl);
  const isLeft = await live.exists(sql.unsafe`
    select from pg_database where datname = ${name} and ${IS_OWN_SERVER}
  `);
  if (!isLeft) return;
  await using held = new AsyncDisposableStack();
  await dropDatabase(await openDatabase(siblingUrl(liveUrl, MAINTENANCE_DATABASE), held), name);
}

/**
 * Loads and migrates the dump as a restore would, in a scratch database that goes with `held`.
 * Without room for that it only reads the dump through, and answers nothing.
 */
export async function tryDump(
  { database, site, repository }: Run,
  backup: Backup,
  held: AsyncDisposableStack,
): Promise<Database | undefined> {
  const { sizeBytes, isOwn } = await database.one(sql.type(serverFacts)`
    select pg_database_size(current_database())::float8 as size_bytes, ${IS_OWN_SERVER} as is_own
  `);
  const room = roomToFill(site.backup);
  // The load writes everything twice: to the write-ahead log, and to the tables.
  if (!isOwn || (await room.spareBytes()) < 2 * sizeBytes) {
    await readDump(repository, backup);
    return undefined;
  }
  const name = scratchName(site.postgres.url);
  const server = await openDatabase(siblingUrl(site.postgres.url, MAINTENANCE_DATABASE), held);
  held.defer(() => dropDatabase(server, name));
  await createScratch(server, name);
  const url = siblingUrl(site.postgres.url, name);
  await room.within((short) => loadDump(repository.until(short), backup, url));
  const scratch = await openDatabase(url, held);
  await migrate(scratch, await readMigrations());
  return scratch;
}
