import { faultList, OperatorError } from '../../platform/operator-error.ts';
import type { Migration } from '../../platform/postgres/migrate.ts';
import { shortId, type Backup } from '../backup/snapshots.ts';

const LISTED = 20;

export const describeBackup = ({ id, at }: Backup): string =>
  `${shortId(id)} of ${at.toISOString()}`;

/** The newest, or the one whose snapshot id starts with `wanted`. */
export function chooseBackup(
  backups: Backup[],
  wanted: string | undefined,
  migrations: readonly Migration[],
): Backup {
  if (backups.length === 0) {
    throw new OperatorError('The repository holds no backup. Check backupRepository.');
  }
  const matches =
    wanted === undefined
      ? backups.slice(-1)
      : backups.filter(({ id }) => wanted !== '' && id.startsWith(wanted));
  const [backup] = matches;
  if (!backup || matches.length > 1) {
    throw faultList(
      '--snapshot does not name exactly one backup. The newest are:',
      backups.slice(-LISTED).reverse().map(describeBackup),
    );
  }
  if (!migrations.some(({ name }) => name === backup.schema)) {
    throw new OperatorError(
      `A newer version of Talon made backup ${shortId(backup.id)}. Upgrade, and then restore it.`,
    );
  }
  return backup;
}
