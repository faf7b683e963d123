import { mkdir, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Writes files by their paths below `folder`, and returns it. They are old, so no batch waits for them. */
export async function writeFolder(folder: string, files: Record<string, string | Buffer>) {
  const anHourAgo = new Date(Date.now() - 3_600_000);
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
    await utimes(join(folder, path), anHourAgo, anHourAgo);
  }
  return folder;
}
