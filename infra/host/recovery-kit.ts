import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { ensureFile } from './files.ts';
import type { Host } from './host.ts';
import { formatKit, kitChecksum, readKit, type Kit } from './kit-format.ts';
import { readProgress, recordProgress } from './progress.ts';
import type { StackConfig } from './stack-config.ts';
import { documentKeysOf } from './stack-secrets.ts';

/** Facts of the old host, which the new one finds out for itself. */
const HOST_BOUND = ['policiesDir', 'hostMemoryMiB', 'hostCpus'];

async function readPolicies(folder: string): Promise<Kit['policies']> {
  const names = (await readdir(folder)).filter((name) => /^\w[\w.-]*\.ya?ml(\.txt)?$/i.test(name));
  const read = async (name: string) => [name, await readFile(join(folder, name), 'utf8')] as const;
  return Object.fromEntries(await Promise.all(names.sort().map(read)));
}

/** Brings the host's copy up to date, and answers with its checksum. */
export async function writeKit(host: Host, { values, secretKeys }: StackConfig): Promise<string> {
  const { paths } = host;
  const former = await readKit(paths.kit).catch(() => undefined);
  const keys = documentKeysOf(values);
  if (former && !documentKeysOf(former.secrets).every((key) => keys.includes(key))) {
    // A key was changed by hand, and this file may be the last copy of the old one.
    const aside = `${paths.kit}.${kitChecksum(former).slice(0, 8)}`;
    await ensureFile(aside, formatKit(former));
    host.say(`The last kit holds a document key that the stack lacks. It is kept as ${aside}`);
  }
  const part = (secret: boolean) =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([key]) => secretKeys.includes(key) === secret)
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    );
  if (keys.length === 0) throw new OperatorError('Talon is not set up here. Type: ./bootstrap.sh');
  const folder = values.policiesDir && resolve(paths.checkout, values.policiesDir);
  const policies = folder ? await readPolicies(folder) : {};
  const kit = { settings: part(false), secrets: part(true), policies };
  await ensureFile(paths.kit, formatKit(kit));
  return kitChecksum(kit);
}

/** Tells the operator once for each change. Says whether it did. */
export async function refreshKit(host: Host, config: StackConfig): Promise<boolean> {
  const checksum = await writeKit(host, config);
  const { announcedKit } = await readProgress(host);
  if (announcedKit === checksum) return false;
  host.say(
    '',
    announcedKit
      ? 'The recovery kit has changed. Replace your copy. On your own computer, type:'
      : 'Without the recovery kit no backup can be read. Copy it now. On your own computer, type:',
    `  scp root@${config.values.domain}:${host.paths.kit} .`,
  );
  await recordProgress(host, { announcedKit: checksum });
  return true;
}

/** With `acme`, less the kit's own certificate, which may have expired since the kit was made. */
export function configOfKit({ settings, secrets }: Kit, { acme = false } = {}): StackConfig {
  const leftOut = [...HOST_BOUND, ...(acme ? ['certificate', 'certificateKey'] : [])];
  const all = Object.entries({ ...settings, ...secrets });
  return {
    values: Object.fromEntries(all.filter(([key]) => !leftOut.includes(key))),
    secretKeys: Object.keys(secrets),
  };
}

/** A file that is already there is the newer one. */
export async function unpackPolicies({ paths }: Host, { policies }: Kit): Promise<void> {
  for (const [name, text] of Object.entries(policies)) {
    const file = join(paths.policies, name);
    if (!existsSync(file)) await ensureFile(file, text);
  }
}
