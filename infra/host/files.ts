import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';

export async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Writes all of a file or none of it, durably, and only if it would change. Says whether it did. */
export async function ensureFile(
  path: string,
  content: string | Buffer,
  mode = 0o600,
): Promise<boolean> {
  const present = await readFile(path).catch(() => undefined);
  if (present?.equals(Buffer.from(content))) return false;
  await mkdir(dirname(path), { recursive: true, mode: mode === 0o600 ? 0o700 : 0o755 });
  const draft = `${path}.new`;
  await rm(draft, { force: true });
  {
    await using file = await open(draft, 'wx', mode);
    await file.writeFile(content);
    await file.sync();
  }
  await rename(draft, path);
  await using folder = await open(dirname(path));
  await folder.sync();
  return true;
}
