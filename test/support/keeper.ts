import { join } from 'node:path';
import { execa } from 'execa';
import { backupsPolicy } from '../../services/domain/backups/policy.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import type { Stack } from './stack.ts';

/** What a restore or a move reads. The keeper's own name folders by a descriptor that only it has. */
export function keeperSettingsOf({ postgresUrl, documentsDir, secrets }: Stack) {
  return {
    postgres: { url: postgresUrl },
    documentsDir,
    documentKey: secrets.documentKey,
    bucket: secrets.bucket,
    backup: {
      dir: join(documentsDir, '../backups'),
      password: secrets.resticPassword,
      timeZone: 'UTC',
      policy: loadPolicies({ backups: backupsPolicy }).backups,
    },
  };
}

/** Runs one of the keeper's programs, such as `restore`, to its end, whatever its exit code. */
export function runInKeeper(
  program: string,
  settings: object,
  { args = [], env = {} }: { args?: string[]; env?: Record<string, string> } = {},
) {
  return execa(process.execPath, [packagePath(`services/keeper/${program}/main.ts`), ...args], {
    env: { ...env, TALON_SETTINGS: JSON.stringify(settings) },
    reject: false,
  });
}
