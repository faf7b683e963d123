import { opendir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { MAX_BATCH_FILES, type OfferedFile } from '../../domain/batches/plan.ts';
import { CommandError } from '../command-error.ts';
import { fileBody } from '../file-body.ts';
import { inParallel } from './in-parallel.ts';

/** A link to a folder is not followed, and a hidden folder is not entered. */
async function* walk(root: string, below = ''): AsyncGenerator<string> {
  const entries = await opendir(join(root, below)).catch(({ code }: NodeJS.ErrnoException) => {
    const found = `${join(root, below)} cannot be read as a folder (${code}).`;
    throw new CommandError('bad-file', found, 'For one file, type: talon send <client> <file>');
  });
  for await (const entry of entries) {
    const path = below + entry.name;
    if (entry.isDirectory() && !entry.name.startsWith('.')) yield* walk(root, `${path}/`);
    else yield path;
  }
}

async function describe(root: string, path: string): Promise<OfferedFile> {
  try {
    await using body = await fileBody(join(root, path));
    await body.send(() => Promise.resolve());
    return { path, size: body.sizeBytes, sha256: await body.sha256()! };
  } catch (error) {
    if (error instanceof CommandError) return { path, size: 0, sha256: null };
    throw error;
  }
}

/** Every file below a folder but the manifest, in a fixed order, so that a second run makes the same plan. */
export async function readFolder(
  root: string,
  manifestPath: string | undefined,
  onProgress: (done: number, all: number) => void,
): Promise<OfferedFile[]> {
  const paths: string[] = [];
  for await (const path of walk(root)) {
    if (manifestPath !== undefined && resolve(root, path) === resolve(manifestPath)) continue;
    if (paths.push(path) > MAX_BATCH_FILES) {
      const found = `${root} holds more than ${MAX_BATCH_FILES} files.`;
      throw new CommandError('too-large', found, 'Send it in parts.');
    }
  }
  if (paths.length === 0) throw new CommandError('bad-file', `${root} holds no files.`);
  const files: OfferedFile[] = [];
  let done = 0;
  await inParallel([...paths.sort().entries()], async ([at, path]) => {
    files[at] = await describe(root, path);
    onProgress(++done, paths.length);
  });
  return files;
}
