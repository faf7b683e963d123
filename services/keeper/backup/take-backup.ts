import { realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ExecaError } from 'execa';
import { sql } from 'slonik';
import { z } from 'zod';
import { BACKED_UP } from '../../domain/backups/backed-up.ts';
import type { BucketSettings } from '../../domain/store/bucket/settings.ts';
import { storedBytes } from '../../domain/store/encryption/chunk-format.ts';
import { openBucket } from '../../domain/store/open-blobs.ts';
import { STAFF_PARTS_DIR } from '../../domain/uploads/places.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { libpqEnv } from './libpq-env.ts';
import { applianceId } from './databases.ts';
import { holdOffDeletions } from './locks.ts';
import { pipe } from './pipe.ts';
import type { Repository } from './repository.ts';
import { explainFailure, RepositoryError } from './restic-faults.ts';
import {
  backupsAmong,
  DUMP_FILE,
  labelArgs,
  listSnapshots,
  shortId,
  STAGING_DIR,
  type Label,
} from './snapshots.ts';

export interface BackupParts {
  database: Database;
  databaseUrl: string;
  documentsDir: string;
  bucket?: BucketSettings;
  repository: Repository;
}

export interface Taken {
  snapshot: string;
  /** Less those that are left to the bucket. */
  documents: number;
  /** The documents, recalled ones aside, with a whole file neither in the snapshot nor the bucket. */
  missing: string[];
}

/** Restic saved a snapshot but could not read some file. The comparison with the rows decides. */
const SOME_FILES_UNREAD = 3;

/** Also keeps the folder from being empty, of which restic would save no snapshot. */
const BUCKET_NOTE = 'bucket.txt';

const documentRow = z.object({ id: z.string(), sizeBytes: z.number(), recalled: z.boolean() });
const listedNode = z.object({ name: z.string().optional(), size: z.number().optional() });
const summary = z.object({ snapshot_id: z.string() });

/** Only restic's plain "there is none" leads to `init`. Any other fault is passed on. */
export async function prepareRepository(
  repository: Repository,
  appliance: string,
  mayInit: boolean,
): Promise<void> {
  let backups;
  try {
    backups = backupsAmong(await listSnapshots(repository));
  } catch (error) {
    if (!(error instanceof RepositoryError && error.kind === 'absent')) throw error;
    if (mayInit) return void (await repository.restic(['init']));
    throw new OperatorError(
      'The backup repository has vanished, with the earlier backups. Bring it back or, if it is ' +
        'gone for good, run: talon backup --new-repository',
    );
  }
  if (backups.length > 0 && !backups.some((backup) => backup.appliance === appliance)) {
    throw new OperatorError(
      'The repository holds the backups of another appliance, so nothing was written to it. ' +
        'Bring them back with `talon restore`, or set another backupRepository.',
    );
  }
  await repository.restic(['unlock']);
}

async function saveFiles(parts: BackupParts, label: Label): Promise<string> {
  const { database, repository, documentsDir, bucket } = parts;
  if (bucket) {
    const where = `${bucket.name}/${bucket.prefix} at ${bucket.endpoint}`;
    await writeFile(join(documentsDir, BUCKET_NOTE), `The other documents are in ${where}\n`);
  }
  const media = await database.anyFirst(sql.type(z.object({ documentId: z.string() }))`
    select document_id from media_files
  `);
  const cwd = await realpath(documentsDir);
  // restic matches a bare name against the folders above too, and would then save nothing.
  const root = cwd.replaceAll(/[\\*?[]/g, '\\$&');
  const own = ['**/*.tmp', STAGING_DIR, STAFF_PARTS_DIR].map((name) => `${root}/${name}`);
  const excluded = [...own, ...media].flatMap((pattern) => ['--exclude', pattern]);
  // Encrypted files do not compress.
  const save = ['restic', 'backup', '--json', '--quiet', '--compression=off'];
  const { stdout } = await repository
    .start([...save, ...labelArgs(label, 'documents'), ...excluded, '.'], { cwd })
    .catch((error: unknown) => {
      if (error instanceof ExecaError && error.exitCode === SOME_FILES_UNREAD) return error;
      throw explainFailure('restic backup', error);
    });
  return shortId(summary.parse(JSON.parse(String(stdout).split('\n').at(-1)!)).snapshot_id);
}

async function findMissing(
  repository: Repository,
  snapshot: string,
  rows: readonly z.output<typeof documentRow>[],
): Promise<string[]> {
  const wanted = new Map<string | undefined, number>();
  for (const row of rows) if (!row.recalled) wanted.set(row.id, storedBytes(row.sizeBytes));
  const ls = repository.start(['restic', 'ls', '--json', '--no-lock', snapshot], {
    buffer: { stdout: false },
  });
  try {
    for await (const line of ls) {
      const { name, size } = listedNode.parse(JSON.parse(String(line)));
      if (wanted.get(name) === size) wanted.delete(name);
    }
  } catch (error) {
    throw explainFailure('restic ls', error);
  }
  return [...wanted.keys()].map(String);
}

/** Those of the rows whose file is in the bucket, at its full length. */
async function findInBucket(
  settings: BucketSettings,
  rows: readonly z.output<typeof documentRow>[],
): Promise<Set<string>> {
  const wanted = new Map(rows.map(({ id, sizeBytes }) => [id, storedBytes(sizeBytes)]));
  const found = new Set<string>();
  for await (const blob of (await openBucket(settings)).list()) {
    if (wanted.get(blob.id) === blob.storedBytes) found.add(blob.id);
  }
  return found;
}

/**
 * The database first, then the files. A file is written before its row and none is deleted
 * meanwhile, so every row in the dump has its file in the snapshot.
 */
export async function takeBackup(parts: BackupParts): Promise<Taken> {
  const { database, databaseUrl, repository, bucket } = parts;
  const appliance = await applianceId(database);

  await using held = new AsyncDisposableStack();
  await holdOffDeletions(databaseUrl, held);
  const label: Label = {
    appliance,
    store: bucket && 'bucket',
    ...(await database.one(sql.type(z.object({ at: z.date(), schema: z.string() }))`
      select now() as at, max(name) as schema from migrations
    `)),
  };
  // Uncompressed, so that restic finds what has not changed since yesterday.
  const dump = ['pg_dump', '--format=custom', '--compress=0'];
  const save = ['restic', 'backup', '--quiet', '--stdin', '--stdin-filename', DUMP_FILE];
  const login = await libpqEnv(databaseUrl, repository.tmpDir);
  await pipe(
    ['pg_dump', repository.start(dump, { buffer: { stdout: false } }, login)],
    ['restic backup', repository.start([...save, ...labelArgs(label, 'database')])],
  );
  // Read after the dump, these are its rows and perhaps a few more.
  const rows = await database.any(sql.type(documentRow)`
    select id, size_bytes, recalled_at is not null as recalled from documents where ${BACKED_UP}
  `);
  const snapshot = await saveFiles(parts, label);
  const inBucket = bucket ? await findInBucket(bucket, rows) : new Set();
  const here = rows.filter(({ id }) => !inBucket.has(id));
  return {
    snapshot,
    documents: here.length,
    missing: await findMissing(repository, snapshot, here),
  };
}
