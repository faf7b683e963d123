import { OperatorError } from '../../services/platform/operator-error.ts';
import { keeperCommand } from '../docker/keeper-command.ts';
import { settingConflicts } from '../docker/setting-conflicts.ts';
import { OWNER } from '../stack/postgres.ts';
import { bringBackups, hasBackupsVolume, isRepository } from './backups-volume.ts';
import type { Host } from './host.ts';
import type { Kit } from './kit-format.ts';
import type { Options } from './options.ts';
import { OWNER_PSQL } from './owner-query.ts';
import { readProgress, recordProgress } from './progress.ts';
import { unpackPolicies } from './recovery-kit.ts';
import { MINUTE_MS, must } from './runner.ts';
import type { Config } from './stack-config.ts';
import { documentKeysOf, secretsOf } from './stack-secrets.ts';

const DAY_MS = 24 * 60 * MINUTE_MS;

/** Documents tell nothing: a new appliance gives itself the canary before the restore can begin. */
export const IS_IN_USE = 'select exists (select from clients) or exists (select from staff)';

/** `config` is what the stack would become. */
export async function restoreFaults(
  host: Host,
  { backups, moveBackups }: Options,
  kit: Kit,
  config: Config,
): Promise<string[]> {
  const faults: string[] = [];
  if (!documentKeysOf(config).includes(documentKeysOf(kit.secrets)[0] ?? '')) {
    faults.push(
      "This host's stack has other keys than the kit. See docs/backup.md#start-over-on-the-same-host.",
    );
  }
  const isUnfit = settingConflicts(config).some(({ name }) => name === 'certificate');
  if (isUnfit && config.certificate && config.certificate === kit.settings.certificate) {
    faults.push(
      "The kit's own certificate cannot be used. Give a new one, or add --acme to have one issued.",
    );
  }
  if (backups === undefined) {
    if (!config.backupRepository && !(await hasBackupsVolume(host))) {
      faults.push(
        'The backups were kept on the old host. Copy their folder here, and add --backups <dir>',
      );
    }
  } else if (config.backupRepository) {
    faults.push('The kit names a remote repository, so leave --backups out.');
  } else if (!isRepository(backups) && !(moveBackups && (await hasBackupsVolume(host)))) {
    faults.push(`${backups} is no repository: expected a folder with config and snapshots in it.`);
  }
  return faults;
}

export async function beginRestore(host: Host, options: Options, kit: Kit): Promise<void> {
  await unpackPolicies(host, kit);
  if (options.backups !== undefined) await bringBackups(host, options.backups, options);
  const { snapshot, salvage } = options;
  await recordProgress(host, { owedRestore: { snapshot, salvage } });
}

/** Restores only into an empty database, so that no run of the installer can undo real work. */
export async function finishRestore(host: Host, config: Config): Promise<void> {
  const { owedRestore } = await readProgress(host);
  if (!owedRestore) return;
  if (config.postgresUrl) {
    host.say(
      'The database is outside this host and was NOT restored. If it is lost: talon restore',
    );
    return recordProgress(host, { owedRestore: undefined, welcomed: true });
  }
  const inUse = await must(host.run, OWNER_PSQL, {
    input: IS_IN_USE,
    env: { PGPASSWORD: secretsOf(config).postgresPasswords[OWNER] },
  });
  if (inUse.trim() === 'f') {
    const { snapshot, salvage } = owedRestore;
    const flags = [
      ...(snapshot ? [`--snapshot=${snapshot}`] : []),
      ...(salvage ? ['--salvage'] : []),
    ];
    const { ok } = await host.run(keeperCommand('restore', ...flags), {
      shown: true,
      timeoutMs: DAY_MS,
    });
    if (!ok) {
      await recordProgress(host, { owedRestore: undefined });
      throw new OperatorError('The restore failed. Mend that, and type the same command again.');
    }
  } else {
    host.say('This host has data, which is left as it is. To go back to a backup: talon restore');
  }
  await recordProgress(host, { owedRestore: undefined, welcomed: true });
}
