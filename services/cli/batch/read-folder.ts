import { join } from 'node:path';
import type { OfferedFile } from '../../domain/batches/plan.ts';
import { isSystemFile } from '../../domain/batches/system-files.ts';
import { inParallel } from '../../platform/in-parallel.js';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { fileBody } from '../file-body.ts';
import { showProgress } from '../progress.ts';
import { isShare } from './is-share.ts';
import type { FolderList } from './list-folder.ts';
import { watchFiles } from './watch-files.ts';

export interface ReadFolder {
  root: string;
  files: OfferedFile[];
  /** Marks as growing each file that has changed since it was first seen. */
  markGrowing(): Promise<void>;
  hasChanged(path: string): Promise<boolean>;
}

async function describe(root: string, path: string): Promise<OfferedFile> {
  try {
    await using body = await fileBody(join(root, path));
    return { path, size: body.sizeBytes, sha256: await body.sha256() };
  } catch (error) {
    if (error instanceof CommandError) return { path, size: 0, sha256: null };
    throw error;
  }
}

/** Hashes the files, and waits until it can tell which are still being written. */
export async function readFolder(root: string, { paths, faults }: FolderList): Promise<ReadFolder> {
  const files = paths.map((path): OfferedFile => ({ path, size: 0, sha256: null }));
  const readable = files.filter(({ path }) => !faults.has(path) && !isSystemFile(path));
  const watch = await watchFiles(
    root,
    readable.map(({ path }) => path),
    { isOnShare: await isShare(root) },
  );
  using reading = showProgress('reading', process.stderr, (count) => `${count} files`);
  let done = 0;
  await inParallel(readable, async (file) => {
    Object.assign(file, await describe(root, file.path));
    reading.show(++done, readable.length);
  });
  const seconds = (ms: number): string => `${Math.ceil(ms / 1000)} s`;
  using waiting = showProgress('checking that no file is being written', process.stderr, seconds);
  await watch.settle((doneMs, allMs) => waiting.show(doneMs, allMs));

  return {
    root,
    hasChanged: (path) => watch.hasChanged(path),
    files,
    markGrowing: () =>
      inParallel(readable, async (file) => {
        if (await watch.hasChanged(file.path)) file.growing = true;
      }),
  };
}
