import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Evidence, Plan } from './evidence.ts';
import { runOnSmallDisk } from './small-disk.ts';

/** The logs lie beside the small disk, so that a full one loses no line that a check should see. */
export async function soak(plan: Plan, dir: string): Promise<Evidence> {
  const state = join(dir, 'state');
  const diskBytes = (768 + Math.ceil(plan.deliveries / 6)) * 2 ** 20;
  await mkdir(state);
  await runOnSmallDisk(state, diskBytes, [
    process.execPath,
    join(import.meta.dirname, 'run.ts'),
    JSON.stringify({ ...plan, dir, diskBytes }),
  ]);
  return JSON.parse(await readFile(join(dir, 'evidence.json'), 'utf8'));
}
