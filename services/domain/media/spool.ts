import { execFile } from 'node:child_process';
import { constants } from 'node:fs';
import { lstat, open, readdir, realpath, unlink, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { z } from 'zod';

const { O_RDONLY, O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK } = constants;
const REMOVAL_DEADLINE_MS = 30_000;

export interface SpoolFile extends AsyncDisposable {
  sizeBytes: number;
  /** No more than `sizeBytes`, even if the file grows. */
  read(chunkBytes?: number): Readable;
}

export type SpoolFault = 'missing' | 'irregular' | 'empty' | 'too-large';

async function openInFolder(folderPath: string, name: string): Promise<FileHandle> {
  await using folder = await open(folderPath, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  // Through the folder that was opened: its name may lead elsewhere by now. A FIFO would block.
  return await open(`/proc/self/fd/${folder.fd}/${name}`, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
}

/** Opens what a worker left, if it is a plain file in a plain folder. A worker can change both. */
export async function openSpoolFile(
  spoolDir: string,
  { jobId, name, maxBytes }: { jobId: string; name: string; maxBytes: number },
): Promise<SpoolFile | SpoolFault> {
  let file: FileHandle;
  try {
    file = await openInFolder(join(spoolDir, jobId), name);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return 'missing';
    if (['ELOOP', 'ENOTDIR', 'ENXIO', 'EACCES'].includes(code)) return 'irregular';
    throw error;
  }
  const stats = await file.stat();
  const isPlain = stats.isFile() && stats.nlink === 1;
  if (!isPlain || stats.size === 0 || stats.size > maxBytes) {
    await file.close();
    if (!isPlain) return 'irregular';
    return stats.size === 0 ? 'empty' : 'too-large';
  }
  const streams: Readable[] = [];
  return {
    sizeBytes: stats.size,
    read(highWaterMark) {
      const range = { start: 0, end: stats.size - 1 };
      const stream = file.createReadStream({ ...range, highWaterMark, autoClose: false });
      streams.push(stream);
      return stream;
    },
    async [Symbol.asyncDispose]() {
      for (const stream of streams) stream.destroy();
      await file.close();
    },
  };
}

/** Removes one file of a job, and follows no link to it. */
export async function removeSpoolFile(
  spoolDir: string,
  jobId: string,
  name: string,
): Promise<void> {
  await using folder = await open(join(spoolDir, jobId), O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  await unlink(`/proc/self/fd/${folder.fd}/${name}`);
}

/**
 * Node's own `rm` goes by paths, so a folder swapped for a link midway would lead it into the
 * document store. The program goes by descriptors.
 */
export async function removeSpoolFolders(spoolDirs: string[], jobIds: string[]): Promise<void> {
  if (jobIds.length === 0) return;
  // A given path may lead through a descriptor that the program does not inherit.
  const dirs = await Promise.all(spoolDirs.map((dir) => realpath(dir)));
  const folders = dirs.flatMap((dir) => jobIds.map((jobId) => join(dir, jobId)));
  await promisify(execFile)('rm', ['-rf', '--', ...folders], { timeout: REMOVAL_DEADLINE_MS });
}

/** A worker can close its own spool to the bot, which must not keep the others from being swept. */
function unlessClosed(error: NodeJS.ErrnoException): string[] {
  if (error.code === 'EACCES') return [];
  throw error;
}

/** The jobs with a folder in which no file has come or gone for so long. */
export async function idleSpoolFolders(spoolDirs: string[], idleMs: number): Promise<string[]> {
  const idle = new Set<string>();
  for (const dir of spoolDirs) {
    for (const name of await readdir(dir).catch(unlessClosed)) {
      if (!z.uuid().safeParse(name).success) continue;
      const stats = await lstat(join(dir, name)).catch(() => undefined);
      if (stats && Math.abs(Date.now() - stats.mtimeMs) >= idleMs) idle.add(name);
    }
  }
  return [...idle];
}
