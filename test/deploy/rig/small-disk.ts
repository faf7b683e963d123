import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { allAreHealthy, containers, docker, JOBS, linesOf } from '../operator/docker.ts';
import type { Layout } from './layout.ts';

const SPARE_MIB = 800;

/** Postgres is the last to stop and the first to start. */
async function whileStopped(work: () => Promise<void>) {
  const services = Object.keys(await containers())
    .filter((name) => ![...JOBS, 'postgres'].includes(name))
    .map((name) => `talon-${name}`);
  await docker(['stop', ...services]);
  await docker(['stop', 'talon-postgres']);
  await work();
  await docker(['start', 'talon-postgres', ...services]);
  await allAreHealthy();
}

/** Moves every volume to one small ext4 filesystem, and back with `held`. Answers with its root. */
export async function moveToSmallDisk({ dir }: Layout, held: AsyncDisposableStack) {
  const [image, root] = [join(dir, 'small-disk.img'), join(dir, 'small-disk')];
  const names = linesOf(await docker(['volume', 'ls', '--quiet', '--filter=name=talon-']));
  const paths = linesOf(await docker(['volume', 'inspect', '--format={{.Mountpoint}}', ...names]));
  const { stdout } = await $({ reject: false })`du --summarize --total -m ${paths}`;
  await $`truncate --size=${parseInt(linesOf(stdout).at(-1)!) + SPARE_MIB}M ${image}`;
  await $`mkfs.ext4 -q -m 0 ${image}`;
  await mkdir(root, { recursive: true });
  await $`mount -o loop ${image} ${root}`;

  await whileStopped(async () => {
    for (const [index, path] of paths.entries()) {
      await $`cp --archive ${path} ${join(root, names[index])}`;
      await $`mount --bind ${join(root, names[index])} ${path}`;
    }
  });
  held.defer(() =>
    whileStopped(async () => {
      for (const [index, path] of paths.entries()) {
        await $`umount ${path}`;
        await rm(path, { recursive: true });
        await $`cp --archive ${join(root, names[index])} ${path}`;
      }
      await $`umount ${root}`;
      await rm(image);
    }),
  );
  return root;
}
