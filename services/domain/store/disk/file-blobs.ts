import { randomUUID } from 'node:crypto';
import {
  link,
  mkdir,
  open,
  readdir,
  rename,
  rm,
  stat,
  statfs,
  unlink,
  utimes,
} from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import {
  BLOB_ID,
  checkedBlobId,
  MAX_BLOB_READ_BYTES,
  MissingBlobError,
  type BlobStore,
} from '../blob-store.ts';
import { StoreFullError } from '../document-store.ts';
import { openFileBlobReader } from './file-blob-reader.ts';
import { createScratchPool } from './scratch-pool.ts';
import { writeSyncedFile } from './write-synced-file.ts';

const SHARD = /^[0-9a-f]{2}$/;
const TEMPORARY = /^[0-9a-f-]{36}\.tmp$/;

/** Twice Node's four file threads: enough to keep them busy however many readers there are. */
const READS_AT_ONCE = 8;

/** A write touches its file this often, however long its sender is silent. */
const TOUCH_EVERY_MS = 2_000;
/** So a file that is untouched for this long has lost its writer. */
export const WRITER_DEAD_AFTER_MS = 10 * TOUCH_EVERY_MS;

export function blobPath(root: string, id: string): string {
  return `${root}/${id.slice(0, 2)}/${checkedBlobId(id)}`;
}

export interface FileBlobs extends BlobStore {
  /** Makes a synced file of the same filesystem a blob, and leaves it its other name. */
  link(id: string, path: string): Promise<void>;
}

/** Blobs as files in an existing folder, each at `<first two digits of its id>/<id>`. */
export function createFileBlobs(dir: string): FileBlobs {
  const root = resolve(dir);
  const lend = createScratchPool(READS_AT_ONCE, MAX_BLOB_READ_BYTES);
  const syncedShards = new Set<string>();

  const pathOf = (id: string): string => blobPath(root, id);

  async function ensureShard(shard: string): Promise<void> {
    const made = await mkdir(shard, { recursive: true, mode: 0o700 });
    if (made) syncedShards.delete(shard);
    // Whoever else made the folder may not have synced its entry yet.
    if (syncedShards.has(shard)) return;
    await syncFolder(root);
    syncedShards.add(shard);
  }

  return {
    async put(id, body) {
      const path = pathOf(id);
      let written = join(root, `${randomUUID()}.tmp`);
      const touching = setInterval(() => {
        utimes(written, new Date(), new Date()).catch(() => {});
      }, TOUCH_EVERY_MS).unref();
      try {
        await writeSyncedFile(written, body);
        await ensureShard(dirname(path));
        await rename(written, path);
        written = path;
        await syncFolder(dirname(path));
      } catch (error) {
        // What cannot be removed now is found by the clean-up, and the first error says more.
        await rm(written, { force: true }).catch(() => {});
        if (!hasCode(error, 'ENOSPC', 'EDQUOT')) throw error;
        throw new StoreFullError(
          'The disk that holds the documents is full. Free some space and send the file again.',
          { cause: error },
        );
      } finally {
        clearInterval(touching);
      }
    },

    async link(id, from) {
      const path = pathOf(id);
      await ensureShard(dirname(path));
      await link(from, path);
      await syncFolder(dirname(path));
    },

    async open(id) {
      try {
        return await openFileBlobReader(pathOf(id), lend);
      } catch (error) {
        throw hasCode(error, 'ENOENT') ? new MissingBlobError() : error;
      }
    },

    async remove(id) {
      const path = pathOf(id);
      try {
        await unlink(path);
        await syncFolder(dirname(path));
      } catch (error) {
        if (!hasCode(error, 'ENOENT')) throw error;
      }
    },

    async *list() {
      for (const shard of await readdir(root)) {
        if (!SHARD.test(shard)) continue;
        const names = await readdir(join(root, shard));
        for (const id of names.filter((name) => BLOB_ID.test(name) && name.startsWith(shard))) {
          const ageMs = await ageOf(pathOf(id));
          if (ageMs !== undefined) yield { id, ageMs };
        }
      }
    },

    async removeAbandonedWrites(idleMs) {
      let removed = 0;
      for (const name of await readdir(root)) {
        if (!TEMPORARY.test(name)) continue;
        const ageMs = await ageOf(join(root, name));
        if (ageMs === undefined || ageMs < idleMs) continue;
        await rm(join(root, name), { force: true });
        removed += 1;
      }
      return removed;
    },

    async freeBytes() {
      const { bavail, bsize } = await statfs(root);
      return bavail * bsize;
    },
  };
}

export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  try {
    await folder.sync();
  } finally {
    await folder.close();
  }
}

/** Nothing for a file that another process has just moved or removed. */
async function ageOf(path: string): Promise<number | undefined> {
  try {
    const { mtimeMs } = await stat(path);
    return Math.max(0, Date.now() - mtimeMs);
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}
