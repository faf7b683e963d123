import { mkdir, open, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sql } from 'slonik';
import { z } from 'zod';
import { BACKED_UP } from '../../domain/backups/backed-up.ts';
import type { BlobStore } from '../../domain/store/blob-store.ts';
import { blobPath, createFileBlobs, syncFolder } from '../../domain/store/disk/file-blobs.ts';
import type { DocumentStore } from '../../domain/store/document-store.ts';
import { createDocumentStore } from '../../domain/store/encryption/encrypted-store.ts';
import { createKeyWrapper } from '../../domain/store/encryption/key-wrapper.ts';
import { openBlobs } from '../../domain/store/open-blobs.ts';
import { isSound } from '../../domain/store/upkeep/is-sound.ts';
import { requireDocumentKeys } from '../../domain/store/upkeep/stored-keys.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { Repository } from '../backup/repository.ts';
import { STAGING_DIR, type Backup } from '../backup/snapshots.ts';
import type { KeeperSettings } from '../settings.ts';

export interface FileRestore {
  /** The database that the backup was loaded into. */
  restored: Database;
  repository: Repository;
  backup: Backup;
  settings: Pick<KeeperSettings, 'documentsDir' | 'bucket' | 'documentKey' | 'retiredDocumentKeys'>;
  /** Goes on with what restic could read, though it failed. */
  salvage: boolean;
}

export interface RestoredFiles {
  documents: number;
  fetched: number;
  /** Sound neither in the store nor in the backup. */
  damaged: { id: string; name: string }[];
}

/** Restic tries each pattern on each file, so past this many it is asked for whole folders. */
const MAX_NAMED_FILES = 1_000;

const documentRow = z.object({
  id: z.string(),
  name: z.string(),
  sizeBytes: z.number(),
  sha256: z.instanceof(Buffer),
  wrappedKey: z.instanceof(Buffer),
});
type Document = z.output<typeof documentRow>;

async function moveIntoStore(from: string, to: string): Promise<void> {
  await using file = await open(from, 'r+');
  // An old file with no row yet would be taken for a stray.
  await file.utimes(new Date(), new Date());
  await file.sync();
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  await rename(from, to);
  await syncFolder(dirname(to));
}

/**
 * Gives every restored row a file that matches its SHA-256. Sound files stay untouched, so a restore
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

  const documents = await job.restored.any(sql.type(documentRow)`
    select id, name, size_bytes, sha256, wrapped_key from documents where ${BACKED_UP} order by id
  `);
  // What is fetched goes to the folder, which is read before any bucket.
  const live = storeIn(await openBlobs(job.settings));
  const wanted: Document[] = [];
  for (const document of documents) if (!(await isSound(live, document))) wanted.push(document);

  const clear = (): Promise<void> => rm(staging, { recursive: true, force: true });
  await clear();
  const damaged: RestoredFiles['damaged'] = [];
  if (wanted.length === 0) return { documents: documents.length, fetched: 0, damaged };
  try {
    const paths = wanted.map(({ id }) => blobPath('', id));
    const patterns = new Set(paths.length > MAX_NAMED_FILES ? paths.map(dirname) : paths);
    const includes = [...patterns].map((pattern) => `--include=${pattern}`);
    await job.repository
      .restic(['restore', '--quiet', '--no-lock', job.backup.id, '--target', staging, ...includes])
      .catch((error: unknown) => {
        if (!job.salvage) throw error;
      });
    const staged = storeIn(createFileBlobs(staging));
    for (const document of wanted) {
      const { id, name } = document;
      if (await isSound(staged, document)) {
        await moveIntoStore(blobPath(staging, id), blobPath(root, id));
      } else {
        damaged.push({ id, name });
      }
    }
    await syncFolder(root);
  } finally {
    await clear();
  }
  return { documents: documents.length, fetched: wanted.length - damaged.length, damaged };
}
