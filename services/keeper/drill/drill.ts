import { sql } from 'slonik';
import { openBlobs } from '../../domain/store/open-blobs.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import { applianceId } from '../backup/databases.ts';
import { fetchFiles, fitting } from '../backup/fetch-files.ts';
import { holdOffDeletions } from '../backup/locks.ts';
import { roomToBorrow } from '../backup/room.ts';
import type { Run } from '../backup/run-kinds.ts';
import { backupsAmong, listSnapshots, shortId, type Backup } from '../backup/snapshots.ts';
import { checkFiles } from '../mending/file-faults.ts';
import { isSoundIn, storedFiles, withIds, type StoredFile } from '../mending/stored-files.ts';
import { tryDump } from './try-dump.ts';

const SAMPLE_FILES = 20;

const LAST_UNOPENED = sql.fragment`
  select unnest(unopened) from backup_runs
  where id = (select max(id) from backup_runs where unopened is not null)
`;

/**
 * Random documents of the backup, as `rows` has them, less those recalled or erased since. Those
 * that failed last time come first, or a retry would pass by drawing others.
 */
async function drawSample(live: Database, rows: Database, backup: Backup): Promise<StoredFile[]> {
  const standing = await storedFiles(
    live,
    // A row is dated when its transaction begins, so the last few may have missed the dump.
    sql.fragment`
      recalled_at is null and created_at < ${backup.at.toISOString()}::timestamptz - interval '1 minute'
      order by id in (${LAST_UNOPENED}) desc, random() limit ${SAMPLE_FILES}
    `,
  );
  const saved = await storedFiles(rows, withIds(standing.map(({ id }) => id)));
  return standing.flatMap(({ id }) => saved.find((file) => file.id === id) ?? []);
}

/** Returns how many files it opened, and throws if one was not sound. */
async function openSample(run: Run, backup: Backup, sample: StoredFile[]): Promise<number> {
  const { site, repository, stopping } = run;
  const room = roomToBorrow(site.backup);
  const files = fitting(sample, (await room.spareBytes()) / 2);
  if (sample[0] && files.length === 0) await room.require(2 * sample[0].sizeBytes);
  await using fetched = await fetchFiles(repository, backup, files, room);
  if (fetched.fault) throw fetched.fault;

  const blobs = await openBlobs(site);
  // A restore takes from the bucket what such a backup has left there.
  const inBucket = backup.store === 'bucket';
  const unsound: StoredFile[] = [];
  for (const file of files) {
    if (await isSoundIn(fetched.blobs, site, file, stopping)) continue;
    if (!(inBucket && (await isSoundIn(blobs, site, file, stopping)))) unsound.push(file);
  }
  const ids = unsound.map(({ id }) => id);
  await run.database.query(statement`
    update backup_runs set unopened = ${sql.array(ids, 'uuid')} where id = ${run.id}
  `);
  if (unsound.length === 0) return files.length;
  // The backup may have copied damage from the store.
  await checkFiles({ ...run, blobs }, unsound);
  throw new OperatorError(
    `Of ${files.length} files tried, ${unsound.length} did not open from backup ` +
      `${shortId(backup.id)}: ${ids.join(', ')}. ` +
      'See rules/runbooks/DrillFailed.md.',
  );
}

/** Rehearses a restore of the newest backup: its dump, and a sample of its files. */
export async function drill(run: Run): Promise<void> {
  const { database, site, repository } = run;
  const appliance = await applianceId(database);
  const backups = backupsAmong(await listSnapshots(repository));
  const backup = backups.findLast((each) => each.appliance === appliance);
  if (!backup) throw new OperatorError('The repository has no backup to try. Run: talon backup');

  await using held = new AsyncDisposableStack();
  const scratch = await tryDump(run, backup, held);
  await holdOffDeletions(site.postgres.url, held);
  const sample = await drawSample(database, scratch ?? database, backup);
  const opened = await openSample(run, backup, sample);
  await database.query(statement`
    update backup_runs
    set snapshot = ${shortId(backup.id)}, documents = ${opened}, dump_loaded = ${Boolean(scratch)}
    where id = ${run.id}
  `);
}
