import { readFile } from 'node:fs/promises';
import { ensureFile } from '../files.ts';
import type { Host } from '../host.ts';
import { pulumi } from '../pulumi.ts';
import { readConfig, writeConfig, type Config } from '../stack-config.ts';
import { PINS } from './deployed.ts';
import { upgradePath } from './journal.ts';

const keptFile = (host: Host): string => upgradePath(host, 'stack.yaml');

/** A new version's installer may add a setting or a secret that the earlier version refuses. */
export async function keepSettings(host: Host): Promise<void> {
  await ensureFile(keptFile(host), await readFile(host.paths.stackConfig));
}

export async function restoreSettings(host: Host, pins: Config): Promise<void> {
  await ensureFile(host.paths.stackConfig, await readFile(keptFile(host)));
  const { values } = await readConfig(host);
  for (const key of PINS.filter((each) => values[each] !== pins[each])) {
    host.say(`The setting ${key} goes back to what was deployed, from: ${values[key] ?? 'unset'}`);
    if (pins[key] === undefined) await pulumi(host, ['config', 'rm', key]);
  }
  await writeConfig(host, { values: pins, secretKeys: [] });
}
