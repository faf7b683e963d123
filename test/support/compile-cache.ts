import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '../../services/platform/package-path.ts';

/** Compiled code, sample media and the marks of passed jobs, each under a hash of what made it. */
export const CACHE_DIR = packagePath('node_modules/.cache/talon-tests');

/** Lets a demo that has yet to start in `dir` use what other tests have cached. */
export async function shareCache(dir: string): Promise<string> {
  for (const folder of [CACHE_DIR, join(dir, 'state')]) await mkdir(folder, { recursive: true });
  await symlink(CACHE_DIR, join(dir, 'state/compile-cache'));
  return dir;
}
