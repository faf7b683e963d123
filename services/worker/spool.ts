import { lstat, mkdir, readdir, rename, rm, rmdir, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RESULT_FILE, THUMBNAIL_FILE } from '../domain/media/job.ts';
import type { Fetched } from './tools/job-context.ts';
import { makeFolder } from './tools/make-folder.ts';

// A run works in `<its worker's spool>/<fetch id>/work-<random>/`. Two runs of one fetch can overlap
// for a moment, after a stall, so a run only ever cleans up its own folder.

const WORK_PREFIX = 'work-';
/** A run touches its folder several times a second. */
const ABANDONED_AFTER_MS = 60_000;

const remove = (path: string): Promise<void> =>
  rm(path, { recursive: true, force: true, maxRetries: 3 });

/** Others remove files at any moment. */
const entries = (dir: string) => readdir(dir, { withFileTypes: true }).catch(() => []);
const statOf = (path: string) => lstat(path).catch(() => undefined);

export interface Spools {
  /** This worker's own, and the only one that it can write to. */
  spoolDir: string;
  otherSpoolDirs: string[];
}

export interface SpoolUse {
  totalBytes: number;
  /** By the folder of each run, whichever worker has it. */
  runBytes: Map<string, number>;
  diskFreeBytes: number;
}

export async function measureSpools({ spoolDir, otherSpoolDirs }: Spools): Promise<SpoolUse> {
  const runBytes = new Map<string, number>();
  const measure = async (dir: string): Promise<number> => {
    let bytes = 0;
    for (const entry of await entries(dir)) {
      const path = join(dir, entry.name);
      const size = entry.isDirectory() ? await measure(path) : ((await statOf(path))?.size ?? 0);
      if (entry.name.startsWith(WORK_PREFIX)) runBytes.set(path, size);
      bytes += size;
    }
    return bytes;
  };
  const { bavail, bsize } = await statfs(spoolDir);
  let totalBytes = 0;
  for (const dir of [spoolDir, ...otherSpoolDirs]) totalBytes += await measure(dir);
  return { totalBytes, runBytes, diskFreeBytes: bavail * bsize };
}

/** Takes the place of this worker's earlier run of the same fetch. */
export async function openWorkDir(spoolDir: string, fetchId: string): Promise<string> {
  const dir = join(spoolDir, fetchId);
  await remove(dir);
  await mkdir(dir, { recursive: true });
  return makeFolder(dir, WORK_PREFIX);
}

/** The result comes last, so that whoever finds it finds its thumbnail too. */
export async function publish(workDir: string, { file, thumbnail }: Fetched): Promise<void> {
  if (thumbnail) await rename(thumbnail, join(dirname(workDir), THUMBNAIL_FILE));
  await rename(file, join(dirname(workDir), RESULT_FILE));
}

/** Removes the fetch's folder too, unless it holds a result or another run. */
export async function closeWorkDir(workDir: string): Promise<void> {
  await remove(workDir);
  await rmdir(dirname(workDir)).catch(() => {});
}

/** For the runs that this worker had when it was killed. Results are the bot's to remove. */
export async function sweepAbandonedRuns(spoolDir: string): Promise<void> {
  const { runBytes } = await measureSpools({ spoolDir, otherSpoolDirs: [] });
  for (const workDir of runBytes.keys()) {
    const touchedAt = (await statOf(workDir))?.mtimeMs ?? Infinity;
    if (Date.now() - touchedAt > ABANDONED_AFTER_MS) await closeWorkDir(workDir);
  }
}
