import { open, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';

const TMPFS = 0x01021994;
/** More than the stack writes while the disk shrinks, which fails below what is in use. */
const LAST_BYTES = 32 << 20;

/** Runs a command in a mount namespace of its own, where `dir` is a tmpfs. */
export function runOnSmallDisk(dir: string, sizeBytes: number, command: string[]) {
  const mount = `mount -t tmpfs -o size=${sizeBytes} tmpfs "$0" && exec "$@"`;
  // Postgres refuses to run as root, so anybody else keeps their id and gains only the rights.
  const rights = process.getuid() === 0 ? [] : ['--map-current-user', '--keep-caps'];
  const args = [...rights, '--mount', 'sh', '-c', mount, dir, ...command];
  return execa('unshare', args, { stdout: process.stderr, stderr: 'inherit' });
}

/** Takes all the room on that tmpfs, until the answer is disposed of. */
export async function fillSmallDisk(dir: string, sizeBytes: number) {
  const { type, blocks, bfree, bsize } = await statfs(dir);
  if (type !== TMPFS || blocks * bsize !== sizeBytes) {
    throw new Error(`${dir} is not the soak's own disk, and must not be filled`);
  }
  const path = join(dir, 'filler');
  const file = await open(path, 'a');
  const block = Buffer.alloc(1 << 20);

  /** Takes whatever has come free. */
  async function topUp() {
    try {
      for (;;) await file.write(block);
    } catch (error) {
      if (error.code !== 'ENOSPC') throw error;
    }
  }

  // Writing gigabytes would take longer than the fault lasts, so the disk shrinks first.
  const resize = (bytes: number) => execa('mount', ['-o', `remount,size=${bytes}`, dir]);
  await resize(Math.min(sizeBytes, (blocks - bfree) * bsize + LAST_BYTES));
  await topUp();
  return {
    topUp,
    async [Symbol.asyncDispose]() {
      await file.close();
      await rm(path);
      await resize(sizeBytes);
    },
  };
}
