import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { backupsPolicy } from '../../services/domain/backups/policy.ts';
import { openRepository } from '../../services/keeper/backup/repository.ts';
import { backupSettings } from '../../services/keeper/backup/settings.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { cheapResticKey } from './cheap-restic-key.ts';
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

/** Stores the key of a repository on disk anew, so that each later call of restic is quick. */
export async function cheapenRepository(dir: string, password: string) {
  for (const file of await readdir(join(dir, 'keys'))) {
    const { name, content } = cheapResticKey(await readFile(join(dir, 'keys', file)), password);
    await writeFile(join(dir, 'keys', name), content);
    await rm(join(dir, 'keys', file));
  }
}

/** Makes the keeper's repository, with a cheap key, before its first backup would. */
export async function initRepository(stack: Stack) {
  const backup = backupSettings.parse(keeperSettingsOf(stack).backup);
  await (await openRepository(backup)).restic(['init']);
  await cheapenRepository(join(backup.dir, 'repository'), backup.password);
}
