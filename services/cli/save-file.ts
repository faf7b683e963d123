import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { link, lstat, open, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { CommandError } from '../platform/terminal/command-error.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

type Write = (content: string | AsyncIterable<string | Uint8Array>) => Promise<void>;

interface Saving {
  mode?: number;
  /** Whether it takes the place of the file of that name, which must exist. */
  replaces?: boolean;
  /** What to say when the name is taken. */
  taken?: CommandError;
}

const exists = (path: string): Promise<boolean> => lstat(path).then(Boolean, () => false);

/** A hard link never overwrites. FAT and some network shares have none, and get a check instead. */
async function nameAnew(draft: string, path: string): Promise<boolean> {
  try {
    await link(draft, path);
  } catch {
    if (await exists(path)) return false;
    await rename(draft, path);
  }
  return true;
}

/**
 * Saves all of a file or none of it. `fill` writes a draft beside `path`, which gets that name only
 * once it is whole and on disk, and is removed after a failure or Ctrl-C.
 */
export async function saveFile(
  path: string,
  fill: (write: Write) => Promise<void>,
  { mode, replaces = false, taken }: Saving = {},
): Promise<void> {
  taken ??= new CommandError('unwritable', `${path} exists already.`, 'Name another file.');
  if (!replaces && (await exists(path))) throw taken;
  const unwritable = (error: NodeJS.ErrnoException): never => {
    if (!error.syscall) throw error;
    const advice = 'Name a file in a folder that you can write to, on a disk with room for it.';
    throw new CommandError('unwritable', `${path} cannot be written (${error.code}).`, advice);
  };
  const target = replaces ? await realpath(path).catch(unwritable) : path;
  if (replaces) mode ??= (await stat(target).catch(unwritable)).mode;
  const draft = join(dirname(target), `.talon-${randomBytes(6).toString('hex')}.part`);

  function discard(): void {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    if (existsSync(draft)) rmSync(draft);
  }
  function stop(signal: NodeJS.Signals): void {
    discard();
    process.kill(process.pid, signal);
  }
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    {
      await using file = await open(draft, 'wx', mode).catch(unwritable);
      await fill((content) =>
        writeFile(file, content).catch((error: NodeJS.ErrnoException) => {
          // Any other error is that of the content's source, such as a broken connection.
          if (error.syscall === 'write') unwritable(error);
          throw error;
        }),
      );
      await file.sync().catch(unwritable);
    }
    if (replaces) await rename(draft, target).catch(unwritable);
    else if (!(await nameAnew(draft, target).catch(unwritable))) throw taken;
  } finally {
    discard();
  }
}
