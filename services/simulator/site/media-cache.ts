import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

const TIMEOUT_MS = 120_000;

/** Gives the folder in which ffmpeg has run with these arguments. They name outputs without a path. */
export type MakeMedia = (args: string[]) => Promise<string>;

/** Makes each sample when it is first asked for. Several processes may share `cacheDir`. */
export function createMediaCache(cacheDir: string, ffmpeg: string): MakeMedia {
  const making = new Map<string, Promise<string>>();

  async function make(dir: string, args: string[]): Promise<string> {
    await mkdir(cacheDir, { recursive: true });
    const cwd = await mkdtemp(`${dir}-`);
    try {
      await promisify(execFile)(ffmpeg, ['-nostdin', '-v', 'error', ...args], {
        cwd,
        timeout: TIMEOUT_MS,
      });
      await rename(cwd, dir);
    } catch (error) {
      await rm(cwd, { recursive: true, force: true });
      if (!existsSync(dir)) throw error;
    }
    return dir;
  }

  return async (args) => {
    const key = createHash('sha256').update(JSON.stringify(args)).digest('hex').slice(0, 16);
    const dir = join(cacheDir, key);
    if (existsSync(dir)) return dir;
    const made = making.get(dir) ?? make(dir, args).finally(() => making.delete(dir));
    making.set(dir, made);
    return made;
  };
}
