import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { BACKED_UP } from '../../domain/backups/backed-up.ts';
import type { RunKind } from '../../domain/backups/backup-runs.ts';
import { IS_PAUSED } from '../../domain/backups/pause.ts';
import { openBlobs } from '../../domain/store/open-blobs.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import type { Logger } from '../../platform/service/logging.ts';
import { drill } from '../drill/drill.ts';
import { checkFiles, forgetMended, mayHoldOnlyCopy, noteDamaged } from '../mending/file-faults.ts';
import { storedFiles, withIds } from '../mending/stored-files.ts';
import { dropReplaced } from '../restore/drop-replaced.ts';
import type { BackupSite } from '../settings.ts';
import { applianceId } from './databases.ts';
import { thinOldRepository } from './old-repository.ts';
import { giveBack } from './prune.ts';
import type { Repository } from './repository.ts';
import { RepositoryError } from './restic-faults.ts';
import { NoRoomError, roomToBorrow, roomToFill } from './room.ts';
import { prepareRepository, takeBackup, type Taken } from './take-backup.ts';
import { upkeep } from './upkeep.ts';

/** A row of `backup_runs` that has begun, with what it works on. */
export interface Run {
  id: number;
  mayInit: boolean;
  database: Database;
  site: BackupSite;
  repository: Repository;
  log: Logger;
  stopping: AbortSignal;
}

const NAMED_DOCUMENTS = 10;

async function noteRemoved(database: Database, snapshots: string[]): Promise<void> {
  await database.query(statement`
    update backup_runs set removed = true
    where kind = 'backup' and snapshot = any(${sql.array(snapshots, 'text')})
  `);
}

/** Returns how many snapshots it removed from the repository in use. */
async function keepUp(run: Run): Promise<number> {
  const { database, site, repository } = run;
  async function readBack(documents: FragmentSqlToken): Promise<void> {
    const files = await storedFiles(database, documents);
    await checkFiles({ ...run, blobs: await openBlobs(site) }, files);
  }
  const removed = await upkeep(repository, await applianceId(database), site.backup.policy, {
    repackBytes: site.backup.remote ? Infinity : await roomToFill(site.backup).spareBytes(),
    async mayRemove({ id }, { changedIds, absentIds }) {
      await readBack(withIds(changedIds));
      return !(await mayHoldOnlyCopy(database, [id], withIds([...changedIds, ...absentIds])));
    },
  });
  await noteRemoved(database, removed);
  await dropReplaced(database, site);
  async function mayThin(snapshotIds: string[], losingCopy: FragmentSqlToken): Promise<boolean> {
    await readBack(losingCopy);
    // Two repositories cannot be compared, so any damaged file is in doubt.
    return !(await mayHoldOnlyCopy(database, snapshotIds, sql.fragment`true`));
  }
  await noteRemoved(
    database,
    await thinOldRepository(database, repository, site.backup, mayThin, run.stopping),
  );
  return removed.length;
}

/** The least that a backup adds to the disk: encrypted files do not compress. */
async function newBytes({ database, site, repository }: Run): Promise<number> {
  if (site.backup.remote || site.bucket) return 0;
  return database.oneFirst(sql.type(z.object({ bytes: z.number() }))`
    select coalesce(sum(size_bytes), 0)::float8 as bytes from documents
    where ${BACKED_UP} and created_at > (
      select coalesce(max(ended_at), '-infinity') from backup_runs
      where kind = 'backup' and repository = ${repository.fingerprint} and snapshot is not null
    )
  `);
}

/** Takes a backup within the room that there is, or gives back what it wrote. */
async function takeOrGiveBack(run: Run): Promise<Taken> {
  const { database, site, repository, log } = run;
  const room = (site.backup.remote ? roomToBorrow : roomToFill)(site.backup);
  const parts = { ...site, database, databaseUrl: site.postgres.url };
  try {
    await room.require(await newBytes(run));
    return await room.within((short) =>
      takeBackup({ ...parts, repository: repository.until(short) }),
    );
  } catch (error) {
    const appliance = await applianceId(database);
    await giveBack(repository, appliance, { isFull: isFull(error) }).catch((fault: unknown) =>
      log.error({ error: fault }, 'cannot remove what a failed backup wrote'),
    );
    throw error;
  }
}

async function backUp(run: Run): Promise<void> {
  const { database, repository } = run;
  await prepareRepository(repository, await applianceId(database), run.mayInit);
  const { snapshot, documents, missing } = await takeOrGiveBack(run).catch(async (error) => {
    // The daily upkeep waits for a success, which may itself be waiting for the upkeep's room.
    if (!lacksRoom(error) || (await database.exists(sql.unsafe`select where ${IS_PAUSED}`))) {
      throw error;
    }
    const removed = await keepUp(run).catch((fault: unknown) =>
      run.log.error({ error: fault }, 'cannot remove old backups to make room'),
    );
    if (!removed) throw error;
    return takeOrGiveBack(run);
  });
  await database.query(statement`
    update backup_runs set snapshot = ${snapshot}, documents = ${documents} where id = ${run.id}
  `);
  await noteDamaged(database, missing);
  await forgetMended(database);
  if (missing.length === 0) return;
  throw new OperatorError(
    `The backup was saved, but the store lacks whole files for ${missing.length} of its ` +
      `documents: ${missing.slice(0, NAMED_DOCUMENTS).join(', ')}. Talon tries to mend them ` +
      'from earlier backups, and alerts if it cannot.',
  );
}

const isFull = (error: unknown): boolean =>
  error instanceof RepositoryError && error.kind === 'full';
const lacksRoom = (error: unknown): boolean => error instanceof NoRoomError || isFull(error);

/** What each kind of run does. A run that throws has failed. */
export const RUNS: Record<RunKind, (run: Run) => Promise<unknown>> = {
  backup: backUp,
  upkeep: keepUp,
  drill,
};
