import { mkdir, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';

/** Where what is slow to make is kept between runs. */
export const cachePath = (name: string) =>
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'talon-deploy-test', name);

/** Makes `file` a tar of a Debian system, from mmdebstrap's arguments. It needs the network. */
export async function makeDebianRoot(file: string, recipe: string[], env = {}) {
  console.log(`# Making ${file} from Debian's packages`);
  await mkdir(dirname(file), { recursive: true });
  // This machine's apt knows its way to the mirror: a proxy, say.
  const { stdout } = await execa('apt-config', ['dump', '--no-empty', 'Acquire']);
  const apt = stdout.split('\n').filter((line) => /^Acquire::(https?::|Check-)/i.test(line));
  const unfinished = `${file}.${process.pid}.tar`;
  await execa(
    'mmdebstrap',
    ['--mode=unshare', ...apt.map((line) => `--aptopt=${line}`), ...recipe, unfinished],
    { env, timeout: 1_800_000 },
  );
  await rename(unfinished, file);
}
