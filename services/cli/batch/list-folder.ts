import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_BATCH_FILES, offeredFile } from '../../domain/batches/plan.ts';
import { isSystemFile, isSystemFolder } from '../../domain/batches/system-files.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';

export interface FolderList {
  /** Sorted, so that a second run makes the same plan. */
  paths: string[];
  /** Those of `paths` that cannot be opened, and why. A folder among them stands for all in it. */
  faults: Map<string, string>;
  /** System files and folders. Such a folder is not entered: a share's snapshots hold years of files. */
  ignored: string[];
}

const MAX_PATH_CHARACTERS = offeredFile.shape.path.maxLength!;

/** As `\xd0\xee`, since a name in another encoding would show only as a row of U+FFFD. */
const spellBytes = (name: Buffer): string =>
  name.toString('latin1').replace(/[^ -~]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);

/** What lies below a folder, but for `ownFiles`, such as the manifest. A link to a folder is not followed. */
export async function listFolder(root: string, ownFiles: readonly string[]): Promise<FolderList> {
  const real = (path: string): Promise<string> => realpath(path).catch(() => path);
  const [realRoot, own] = [await real(root), await Promise.all(ownFiles.map(real))];
  const { paths, faults, ignored }: FolderList = { paths: [], faults: new Map(), ignored: [] };

  function add(whole: string, fault?: string): void {
    // One longer path would have the whole plan refused.
    const path = whole.slice(0, MAX_PATH_CHARACTERS);
    if (fault) faults.set(path, fault);
    if (paths.push(path) <= MAX_BATCH_FILES) return;
    const found = `${root} holds more than ${MAX_BATCH_FILES} files.`;
    throw new CommandError('too-large', found, 'Send it in parts.');
  }

  function unreadable(below: string, { code }: NodeJS.ErrnoException): [] {
    if (below === '') {
      const found = `${root} cannot be read as a folder (${code}).`;
      throw new CommandError('bad-file', found, 'For one file, type: talon send <client> <file>');
    }
    add(below.slice(0, -1), `This folder cannot be read (${code}), so nothing in it goes.`);
    return [];
  }

  async function walk(below: string): Promise<void> {
    const entries = await readdir(join(root, below), {
      withFileTypes: true,
      encoding: 'buffer',
    }).catch((error: NodeJS.ErrnoException) => unreadable(below, error));
    for (const entry of entries) {
      const name = entry.name.toString();
      const [path, isFolder] = [below + name, entry.isDirectory()];
      if (own.includes(join(realRoot, path))) continue;
      if (isFolder ? isSystemFolder(name) : isSystemFile(name)) ignored.push(path);
      else if (name.includes('\ufffd')) {
        const what = isFolder ? 'folder: nothing in it goes' : 'file';
        add(below + spellBytes(entry.name), `The name is not UTF-8. Rename the ${what}.`);
      } else if (path.length > MAX_PATH_CHARACTERS) {
        add(path, 'The path is too long. Shorten its names.');
      } else if (isFolder) await walk(`${path}/`);
      else add(path);
    }
  }

  await walk('');
  // A plan needs a file, and the office ignores this one as well.
  if (paths.length === 0) paths.push(...ignored.splice(0, 1));
  if (paths.length === 0) throw new CommandError('bad-file', `${root} holds no files.`);
  return { paths: paths.sort(), faults, ignored: ignored.sort() };
}
