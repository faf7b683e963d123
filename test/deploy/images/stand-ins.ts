import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { docker } from '../operator/docker.ts';
import type { Site } from '../steps/step.ts';

const NAMES = ['postgres', 'redis', 'nginx', 'prometheus', 'alertmanager', 'restic', 'base'];

/** Builds an image in place of each official one, and answers the setting `images`. */
export async function buildStandIns({ layout, rootFile }: Pick<Site, 'layout' | 'rootFile'>) {
  const context = join(layout.dir, 'stand-ins');
  await cp(join(import.meta.dirname, 'recipes'), context, { recursive: true });
  await cp(process.execPath, join(context, 'node'));
  if (!(await docker(['images', '--quiet', 'stand-in/root']))) {
    await docker(['import', rootFile, 'stand-in/root']);
  }

  const images: Record<string, string> = {};
  for (const name of NAMES) {
    images[name] = `stand-in/${name}`;
    await docker(['build', '--network=none', `--target=${name}`, `--tag=${images[name]}`, context]);
  }
  return images;
}
