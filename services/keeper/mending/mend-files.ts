import { sql } from 'slonik';
import { IS_PAUSED } from '../../domain/backups/pause.ts';
import type { BlobStore } from '../../domain/store/blob-store.ts';
import { openBucket } from '../../domain/store/open-blobs.ts';
import { copyBlob } from '../../domain/store/upkeep/move-blobs.ts';
import { statement } from '../../platform/postgres/database.ts';
import { fetchFiles, fitting } from '../backup/fetch-files.ts';
import { holdOffDeletions, takeTurn } from '../backup/locks.ts';
import { openOldRepository } from '../backup/old-repository.ts';
import { openRepository, type Repository } from '../backup/repository.ts';
import { roomToBorrow } from '../backup/room.ts';
import type { BackupSite } from '../settings.ts';
import { backupsAmong, listSnapshots, type Backup } from '../backup/snapshots.ts';
import { readsBack, type Checker } from './file-faults.ts';
import { isSoundIn, storedFiles, withIds, type StoredFile } from './stored-files.ts';

const FILES_AT_ONCE = 100;

/** A restore brings back the rows of erased documents, and the pause lasts until they go again. */
const DUE = sql.fragment`
  not ${IS_PAUSED} and id in (
    select document_id from file_faults
    where state <> 'mended' and coalesce(
      now() - tried_at > case state when 'lost' then interval '1 day' else interval '30 minutes' end,
      true
    )
  )
  limit ${FILES_AT_ONCE}
`;

interface Job extends Checker {
  site: BackupSite;
  /** The files that are still to be mended. */
  wanted: Set<StoredFile>;
  /** What kept some copy from being tried. */
  faults: unknown[];
}

async function markMended(
  { database, wanted }: Job,
  file: StoredFile,
  from?: Backup,
): Promise<void> {
  wanted.delete(file);
  await database.query(statement`
    update file_faults set state = 'mended', tried_at = now(), mended_from = ${from?.id ?? null}
    where document_id = ${file.id}
  `);
}

/** Replaces the stored file with the one in `source`, if that is sound. The row does not change. */
async function tryCopy(
  job: Job,
  source: BlobStore,
  file: StoredFile,
  from?: Backup,
): Promise<void> {
  try {
    if (!job.wanted.has(file) || !(await isSoundIn(source, job.site, file, job.stopping))) return;
    // Erased by now, it stays so. Erased later, its file is removed once deletions may go on.
    if ((await storedFiles(job.database, withIds([file.id]))).length === 0) {
      return void job.wanted.delete(file);
    }
    await copyBlob(source, job.blobs, file.id);
    await markMended(job, file, from);
    job.log.warn({ documentId: file.id }, 'mended a stored file');
  } catch (error) {
    job.faults.push(error);
  }
}

/** Backups leave a bucket's files to the bucket, whose old versions stand in for them. */
async function mendFromVersions(job: Job): Promise<void> {
  if (!job.site.bucket) return;
  const bucket = await openBucket(job.site.bucket);
  for (const file of job.wanted) {
    for (const version of await bucket.earlierVersions(file.id)) await tryCopy(job, version, file);
  }
}

/** The newest backups may have saved the damage, so the older ones are tried in turn. */
async function mendFrom(job: Job, repository: Repository | undefined): Promise<void> {
  if (!repository || job.wanted.size === 0) return;
  const room = roomToBorrow(job.site.backup);
  for (const backup of backupsAmong(await listSnapshots(repository)).reverse()) {
    for (let left = [...job.wanted]; left.length > 0;) {
      // Each is on the disk twice for a moment: as fetched, and as stored.
      const files = fitting(left, (await room.spareBytes()) / 2);
      if (files.length === 0) {
        await room.require(2 * left[0]!.sizeBytes).catch((error) => job.faults.push(error));
        if (job.faults.length > 0) break;
      }
      await using fetched = await fetchFiles(repository, backup, files, room);
      job.stopping.throwIfAborted();
      if (fetched.fault) job.faults.push(fetched.fault);
      for (const file of files) await tryCopy(job, fetched.blobs, file, backup);
      left = left.filter((file) => !files.includes(file));
    }
  }
}

async function mendFromBackups(job: Job): Promise<void> {
  await mendFrom(job, await openRepository(job.site.backup, job.stopping));
}

async function mendFromOldRepository(job: Job): Promise<void> {
  await mendFrom(job, await openOldRepository(job.database, job.site.backup, job.stopping));
}

/** Gives some of the damaged documents a sound file again. Their links are not touched. */
export async function mendFiles(checker: Checker & { site: BackupSite }): Promise<void> {
  const { database, site, log, stopping } = checker;
  const files = await storedFiles(database, DUE);
  if (files.length === 0) return;
  await using held = new AsyncDisposableStack();
  if (!(await takeTurn(site.postgres.url, held))) return;
  await holdOffDeletions(site.postgres.url, held);

  // Read again, because a restore may have ended before the turn was taken.
  const job: Job = { ...checker, wanted: new Set(await storedFiles(database, DUE)), faults: [] };
  for (const file of job.wanted) if (await readsBack(job, file)) await markMended(job, file);
  for (const mend of [mendFromVersions, mendFromBackups, mendFromOldRepository]) {
    await mend(job).catch((error: unknown) => job.faults.push(error));
  }
  if (stopping.aborted) return;

  const ids = [...job.wanted].map(({ id }) => id);
  const [error] = job.faults;
  const state = error ? 'damaged' : 'lost';
  await database.query(statement`
    update file_faults set state = ${state}, tried_at = now()
    where document_id = any(${sql.array(ids, 'uuid')})
  `);
  for (const documentId of ids)
    log.error({ error, documentId, state }, 'cannot mend a stored file');
}
