import { mkdirSync, renameSync, utimesSync } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { sql } from 'slonik';
import { z } from 'zod';
import type { BlobStore } from '../../domain/store/blob-store.ts';
import { blobPath, createFileBlobs } from '../../domain/store/disk/file-blobs.ts';
import type { DocumentStore } from '../../domain/store/document-store.ts';
import { createDocumentStore } from '../../domain/store/encryption/encrypted-store.ts';
import { createKeyWrapper } from '../../domain/store/encryption/key-wrapper.ts';
import { openBlobs } from '../../domain/store/open-blobs.ts';
import { isIntact } from '../../domain/store/upkeep/is-sound.ts';
import { requireDocumentKeys } from '../../domain/store/upkeep/stored-keys.ts';
import { inParallel } from '../../platform/in-parallel.js';
import type { Database } from '../../platform/postgres/database.ts';
import type { Repository } from '../backup/repository.ts';
import { NoRoomError, roomToBorrow } from '../backup/room.ts';
import { STAGING_DIR, type Backup } from '../backup/snapshots.ts';
import { storedFiles, withIds, type StoredFile } from '../mending/stored-files.ts';
import type { KeeperSettings } from '../settings.ts';
import { followFetch } from './follow-fetch.ts';

export interface FileRestore {
  /** The database that the backup was loaded into. */
  restored: Database;
  repository: Repository;
  backup: Backup;
  settings: Pick<
    KeeperSettings,
    'documentsDir' | 'bucket' | 'documentKey' | 'retiredDocumentKeys' | 'backup'
  >;
  /** Goes on with what restic could read, though it failed. */
  salvage: boolean;
}

export interface RestoredFiles {
  documents: number;
  fetched: number;
  /** Sound neither in the store nor in the backup. */
  damaged: { id: string; name: string }[];
}

/** Restic tries each pattern on each file, so past this many it is quicker to fetch everything. */
const MAX_NAMED_FILES = 1_000;
/** So that memory does not grow with the store. */
const ROWS_AT_ONCE = 500;

const namedDocument = z.object({ id: z.string(), name: z.string() });

async function eachFile(
  restored: Database,
  work: (file: StoredFile) => Promise<void>,
): Promise<void> {
  for (let after = sql.fragment`true`; ;) {
    const files = await storedFiles(
      restored,
      sql.fragment`${after} order by id limit ${ROWS_AT_ONCE}`,
    );
    if (files.length === 0) return;
    await inParallel(files, work);
    after = sql.fragment`id > ${files.at(-1)!.id}`;
  }
}

/** Synchronous, because the trips to the thread pool would cost more than the calls. */
function moveIntoStore(from: string, to: string): void {
  // An old file with no row yet would be taken for a stray.
  utimesSync(from, new Date(), new Date());
  mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
  renameSync(from, to);
}

/** Flushes the named paths or, without them, all that is written to the filesystem of `dir`. */
const flush = (dir: string, paths?: string[]): Promise<unknown> =>
  execa('sync', paths ? [...paths, dir] : ['--file-system', dir]);

/** The arguments of each `restic restore` that is needed to fetch these files. */
function selections(ids: string[], allFit: boolean): string[][] {
  if (allFit && ids.length > MAX_NAMED_FILES) return [[]];
  const includes = ids.map((id) => `--include=${blobPath('', id)}`);
  return Object.values(
    Object.groupBy(includes, (_, at) => Math.floor(at / MAX_NAMED_FILES)),
  ) as string[][];
}

/**
 * Gives every restored row a file that decrypts in full. Sound files stay untouched, so a restore
 * in place needs no room for a second copy, and nothing is overwritten with something worse.
 */
export async function restoreFiles(job: FileRestore): Promise<RestoredFiles> {
  const { documentsDir, documentKey, retiredDocumentKeys } = job.settings;
  const { fingerprints } = createKeyWrapper(documentKey, retiredDocumentKeys);
  await requireDocumentKeys(job.restored, fingerprints);
  const root = await realpath(documentsDir);
  const staging = join(root, STAGING_DIR);
  const storeIn = (blobs: BlobStore): DocumentStore =>
    createDocumentStore({ blobs, documentKey, retiredDocumentKeys });

  // What is fetched goes to the folder, which is read before any bucket.
  const live = storeIn(await openBlobs(job.settings));
  const wanted = new Set<string>();
  let [documents, totalBytes, wantedBytes] = [0, 0, 0];
  await eachFile(job.restored, async (file) => {
    documents += 1;
    totalBytes += file.sizeBytes;
    if (await isIntact(live, file)) return;
    wanted.add(file.id);
    wantedBytes += file.sizeBytes;
  });

  const clear = (): Promise<void> => rm(staging, { recursive: true, force: true });
  await clear();
  const lacking = wanted.size;
  if (lacking === 0) return { documents, fetched: 0, damaged: [] };
  // Postgres shares the disk, and the services go on until the swap.
  const room = roomToBorrow({ ...job.settings.backup, dir: root });
  // A salvage may well be for files that the backup lacks.
  if (!job.salvage) await room.require(wantedBytes);
  try {
    const fetch = ['restore', '--quiet', '--no-lock', job.backup.id, '--target', staging];
    const allFit = (await room.spareBytes()) > totalBytes;
    async function fetchAll(): Promise<void> {
      for (const selection of selections([...wanted], allFit)) {
        await room
          .within((short) => job.repository.until(short).restic([...fetch, ...selection]))
          .catch((error: unknown) => {
            if (!job.salvage || error instanceof NoRoomError) throw error;
          });
      }
    }
    const staged = storeIn(createFileBlobs(staging));
    // For many files, an fsync of each would take longer than fetching them.
    const few = lacking > MAX_NAMED_FILES ? undefined : [...wanted];
    // A file that restic has yet to finish fails here, and is read again below. None is moved yet,
    // because restic comes back to each to set its times.
    const intact = new Set<string>();
    async function checkEarly(): Promise<void> {
      for await (const ids of followFetch(staging, fetching)) {
        const files = await storedFiles(job.restored, withIds(ids.filter((id) => wanted.has(id))));
        await inParallel(files, async (file) => {
          if (await isIntact(staged, file)) intact.add(file.id);
        });
      }
    }
    const fetching = fetchAll();
    await checkEarly().finally(() => fetching);
    await Promise.all([
      // The disk can write while the files are moved.
      few ? Promise.resolve() : flush(root),
      eachFile(job.restored, async (file) => {
        if (!wanted.has(file.id) || !(intact.has(file.id) || (await isIntact(staged, file))))
          return;
        moveIntoStore(blobPath(staging, file.id), blobPath(root, file.id));
        wanted.delete(file.id);
      }),
    ]);
    const moved = few?.filter((id) => !wanted.has(id)).map((id) => blobPath(root, id));
    await flush(root, moved && [...moved, ...moved.map(dirname)]);
  } finally {
    await clear();
  }
  const damaged = await job.restored.any(sql.type(namedDocument)`
    select id, name from documents where ${withIds([...wanted])} order by id
  `);
  return { documents, fetched: lacking - wanted.size, damaged: [...damaged] };
}
