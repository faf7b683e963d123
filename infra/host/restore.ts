import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { keeperCommand } from '../docker/keeper-command.ts';
import { settingConflicts } from '../docker/setting-conflicts.ts';
import { USERS } from '../stack/component.ts';
import { OWNER } from '../stack/postgres.ts';
import { BACKUPS_VOLUME, hasBackupsVolume } from './backups-volume.ts';
import { readIfPresent } from './files.ts';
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
  { backups }: Options,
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
  } else if (!['config', 'snapshots'].every((name) => existsSync(join(backups, name)))) {
    faults.push(`${backups} is no repository: expected a folder with config and snapshots in it.`);
  }
  return faults;
}

/** Before the keeper first starts, or it could begin a repository of its own there. */
async function bringBackups({ run, say }: Host, source: string): Promise<void> {
  say('==> Copying the backups');
  await must(run, ['docker', 'volume', 'create', BACKUPS_VOLUME]);
  const inspect = ['docker', 'volume', 'inspect', '--format', '{{.Mountpoint}}', BACKUPS_VOLUME];
  const volume = await must(run, inspect);
  const repository = join(volume, 'repository');
  // Merged with another repository's files, which its key does not open, the copy would be unusable.
  const present = await readIfPresent(join(repository, 'config'));
  if (present !== undefined && present !== (await readIfPresent(join(source, 'config')))) {
    const aside = `${repository}.${Date.now()}`;
    await rename(repository, aside);
    say(`This host had other backups. They are kept in ${aside}`);
  }
  const copy = (...how: string[]) => [
    'cp',
    '--recursive',
    '--force',
    ...how,
    '--no-target-directory',
    source,
    repository,
  ];
  // restic never changes a file, so hard links are as good as copies, and take no room. They fail
  // only from another filesystem, where the source takes none of this one's.
  const linked = await run(copy('--link'), { timeoutMs: DAY_MS });
  if (!linked.ok) await must(run, copy(), { timeoutMs: DAY_MS });
  await must(run, ['chown', '--recursive', `${USERS.talon}:${USERS.talon}`, volume]);
}

export async function beginRestore(host: Host, options: Options, kit: Kit): Promise<void> {
  await unpackPolicies(host, kit);
  if (options.backups !== undefined) await bringBackups(host, options.backups);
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
