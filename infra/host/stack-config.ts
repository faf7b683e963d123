import { existsSync } from 'node:fs';
import { z } from 'zod';
import { readIfPresent } from './files.ts';
import type { Host } from './host.ts';
import { lostPassphrase, pulumi } from './pulumi.ts';

const NAMESPACE = 'talon:';

/** Pulumi's config by key, without `talon:`. A structured value is its JSON. */
export type Config = Record<string, string>;

export interface StackConfig {
  values: Config;
  /** The keys whose values are kept encrypted. */
  secretKeys: string[];
}

const listing = z.record(z.string(), z.object({ value: z.string(), secret: z.boolean() }));

/** Empty before the first run has saved anything. */
export async function readConfig(host: Host): Promise<StackConfig> {
  const { stackConfig, passphrase } = host.paths;
  if (!(await readIfPresent(stackConfig))?.includes(NAMESPACE)) {
    return { values: {}, secretKeys: [] };
  }
  if (!existsSync(passphrase)) throw lostPassphrase(host);
  const json = await pulumi(host, [
    'config',
    '--json',
    '--show-secrets',
    '--config-file',
    stackConfig,
  ]);
  const entries = Object.entries(listing.parse(JSON.parse(json))).map(([name, entry]) => ({
    key: name.startsWith(NAMESPACE) ? name.slice(NAMESPACE.length) : name,
    ...entry,
  }));
  return {
    values: Object.fromEntries(entries.map(({ key, value }) => [key, value])),
    secretKeys: entries.filter(({ secret }) => secret).map(({ key }) => key),
  };
}

/** Sets only what differs, since a secret that is set again is encrypted anew. */
export async function writeConfig(host: Host, wanted: StackConfig): Promise<void> {
  const present = await readConfig(host);
  for (const [key, value] of Object.entries(wanted.values)) {
    if (present.values[key] === value) continue;
    const secret = [...wanted.secretKeys, ...present.secretKeys].includes(key);
    if (key === 'images' && !secret) {
      // Kept as text, it would lose its other keys to the next `config set --path images.x`.
      const entry = { value, objectValue: JSON.parse(value) as unknown, secret };
      const json = JSON.stringify({ [NAMESPACE + key]: entry });
      await pulumi(host, ['config', 'set-all', '--json', json]);
      continue;
    }
    const set = ['config', 'set', key, secret ? '--secret' : '--plaintext', '--raw'];
    await pulumi(host, set, { input: value });
  }
}
