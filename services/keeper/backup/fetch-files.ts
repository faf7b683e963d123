import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobStore } from '../../domain/store/blob-store.ts';
import { blobPath, createFileBlobs } from '../../domain/store/disk/file-blobs.ts';
import type { Repository } from './repository.ts';
import type { Room } from './room.ts';
import type { Backup } from './snapshots.ts';

export interface Fetched extends AsyncDisposable {
  /** What the backup has of the files, unchecked. */
  blobs: BlobStore;
  /** Why restic failed, if it did. It may have fetched some files all the same. */
  fault?: Error;
}

/** Copies a few files out of a backup, into a folder that goes with the answer. Hold the turn. */
export async function fetchFiles(
  repository: Repository,
  backup: Backup,
  files: readonly { id: string }[],
  room: Room,
): Promise<Fetched> {
  const dir = join(repository.tmpDir, 'fetched');
  const clear = (): Promise<void> => rm(dir, { recursive: true, force: true });
  await clear();
  await mkdir(dir, { mode: 0o700 });
  const fetched = { blobs: createFileBlobs(dir), [Symbol.asyncDispose]: clear };
  // Without a pattern restic would fetch everything.
  if (files.length === 0) return fetched;
  const includes = files.map(({ id }) => `--include=${blobPath('', id)}`);
  const restore = ['restore', '--quiet', '--no-lock', backup.id, '--target', dir, ...includes];
  return room
    .within((short) => repository.until(short).restic(restore))
    .then(
      () => fetched,
      (fault: Error) => ({ ...fetched, fault }),
    );
}

/** As many of the files, in their order, as fit in `bytes`. */
export function fitting<T extends { sizeBytes: number }>(files: readonly T[], bytes: number): T[] {
  let left = bytes;
  return files.filter(({ sizeBytes }) => {
    if (sizeBytes > left) return false;
    left -= sizeBytes;
    return true;
  });
}
