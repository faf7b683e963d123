import { existsSync } from 'node:fs';
import { mkdir, readlink, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { mintSecret } from '../../services/platform/secrets.ts';
import { ensureFile, readIfPresent } from './files.ts';
import type { Host } from './host.ts';
import { must } from './runner.ts';

const STACK = 'production';

export const pulumiProgram = ({ paths }: Host): string => join(paths.pulumiDir, 'pulumi');

export function pulumiEnvironment({ paths }: Host): Record<string, string> {
  return {
    PULUMI_HOME: paths.pulumiHome,
    PULUMI_BACKEND_URL: `file://${paths.backend}`,
    PULUMI_CONFIG_PASSPHRASE_FILE: paths.passphrase,
    PULUMI_STACK: STACK,
    PULUMI_SKIP_UPDATE_CHECK: 'true',
    // Pulumi's own download of a plugin checks no checksum.
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: 'true',
  };
}

export function pulumi(
  host: Host,
  parameters: string[],
  options: Parameters<typeof must>[2] = {},
): Promise<string> {
  const command = [pulumiProgram(host), ...parameters, '--non-interactive'];
  return must(host.run, command, {
    ...options,
    env: { ...options.env, ...pulumiEnvironment(host) },
  });
}

/** Pulumi looks for its config in the checkout. A link keeps the secrets through a new clone. */
async function linkConfig({ paths }: Host): Promise<void> {
  const link = join(paths.checkout, `Pulumi.${STACK}.yaml`);
  if ((await readlink(link).catch(() => undefined)) === paths.stackConfig) return;
  if (existsSync(link)) {
    throw new OperatorError(
      `${link} is a file; expected a link to ${paths.stackConfig}. ` +
        'Move it there if it is the newer one, or else delete it, and run this again.',
    );
  }
  await symlink(paths.stackConfig, link);
}

/** Makes the local backend, its passphrase and the stack, where they are missing. */
export async function ensureStack(host: Host): Promise<void> {
  const { paths } = host;
  const config = await readIfPresent(paths.stackConfig);
  if (!existsSync(paths.passphrase)) {
    if (config) throw lostPassphrase(host);
    await ensureFile(paths.passphrase, mintSecret());
  }
  await ensureFile(paths.stackConfig, config ?? '');
  await mkdir(paths.backend, { recursive: true, mode: 0o700 });
  await linkConfig(host);
  await pulumi(host, ['stack', 'select', STACK, '--create']);
}

export function lostPassphrase({ paths }: Host): OperatorError {
  return new OperatorError(
    `${paths.passphrase} is missing, so the stack cannot be read. Put it back, or see ` +
      'docs/backup.md#recover-lost-settings.',
  );
}
