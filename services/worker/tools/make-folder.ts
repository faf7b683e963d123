import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';

/**
 * A new folder in the spool. One from `mkdtemp` is for its owner alone, so the bot could not clear it
 * after a crash, and the other workers could not count it towards the quota.
 */
export async function makeFolder(parent: string, prefix: string): Promise<string> {
  const dir = join(parent, prefix + randomUUID());
  await mkdir(dir);
  return dir;
}
