import { open, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';

const TMPFS = 0x01021994;
const LAST_BYTES = 4 << 20;

/** Runs a command in a mount namespace of its own, where `dir` is a tmpfs. */
export function runOnSmallDisk(dir: string, sizeBytes: number, command: string[]) {
  const mount = `mount -t tmpfs -o size=${sizeBytes} tmpfs "$0" && exec "$@"`;
  const [uid, gid] = [process.getuid(), process.getgid()];
  // Only root may mount, and Postgres refuses to run as root: anybody else is root just for this.
  const [asRoot, asBefore] =
    uid === 0
      ? [[], []]
      : [['--map-root-user'], ['unshare', `--map-user=${uid}`, `--map-group=${gid}`]];
  const args = [...asRoot, '--mount', 'sh', '-c', mount, dir, ...asBefore, ...command];
  return execa('unshare', args, { stdout: process.stderr, stderr: 'inherit' });
}

/** Takes all the room on that tmpfs, until the answer is disposed of. */
export async function fillSmallDisk(dir: string, sizeBytes: number) {
  const { type, blocks, bavail, bsize } = await statfs(dir);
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

  // Quicker than writing. It fails if the stack has just taken some room, and then writing does it.
  await execa('fallocate', ['-l', String(bavail * bsize - LAST_BYTES), path], { reject: false });
  await topUp();
  return {
    topUp,
    async [Symbol.asyncDispose]() {
      await file.close();
      await rm(path);
    },
  };
}
