import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sql, type FragmentSqlToken } from 'slonik';
import { OperatorError } from '../../platform/operator-error.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { applianceId } from './databases.ts';
import { prune } from './prune.ts';
import { openRepository, type Repository } from './repository.ts';
import { roomToFill } from './room.ts';
import type { BackupSettings } from './settings.ts';
import { backupsAmong, listSnapshots, shortId, type Backup } from './snapshots.ts';

const DAY_MS = 86_400_000;

/** The Monday of a day's week, both as `2026-03-30`. */
function mondayOf(day: string): string {
  const date = new Date(day);
  return new Date(+date - ((date.getUTCDay() + 6) % 7) * DAY_MS).toISOString().slice(0, 10);
}

/** What `backups.yaml` keeps. restic applies the same rules, but only within one repository. */
export function keptByPolicy<T extends { at: Date }>(
  backups: readonly T[],
  { policy, timeZone }: Pick<BackupSettings, 'policy' | 'timeZone'>,
): Set<T> {
  const newestFirst = backups.toSorted((a, b) => +b.at - +a.at);
  const dayOf = ({ at }: T): string => at.toLocaleDateString('sv', { timeZone });
  const lastOfEach = (periodOf: (backup: T) => string, periods: number): T[] =>
    [...Map.groupBy(newestFirst, periodOf).values()].slice(0, periods).map(([last]) => last!);
  return new Set([
    ...newestFirst.filter(({ at }) => +newestFirst[0]!.at - +at <= 2 * DAY_MS),
    ...lastOfEach(dayOf, policy.keepDaily),
    ...lastOfEach((backup) => mondayOf(dayOf(backup)), policy.keepWeekly),
    ...lastOfEach((backup) => dayOf(backup).slice(0, 7), policy.keepMonthly),
  ]);
}

/** The local repository that this appliance used before a remote one was set, if any. */
export async function openOldRepository(
  database: Database,
  settings: BackupSettings,
  stopping?: AbortSignal,
): Promise<Repository | undefined> {
  if (!settings.remote || !existsSync(join(settings.dir, 'repository/config'))) return undefined;
  const old = await openRepository({ ...settings, remote: undefined }, stopping);
  // Otherwise it is an earlier installation's, under another password.
  const wasUsed = await database.exists(sql.unsafe`
    select from backup_runs where repository = ${old.fingerprint} and snapshot is not null
  `);
  return wasUsed ? old : undefined;
}

/** A condition on `documents`: those that are in one of `all` the backups, and in none of `kept`. */
function leftWithoutCopy(all: Backup[], kept: Backup[]): FragmentSqlToken {
  const newest = (backups: Backup[]) =>
    sql.fragment`${backups.at(-1)?.at.toISOString() ?? '-infinity'}::timestamptz`;
  // A row is dated when its transaction begins, so the last few may have missed a backup.
  return sql.fragment`created_at between ${newest(kept)} - interval '1 minute' and ${newest(all)}`;
}

/**
 * Once a remote repository is set, the local one still holds the only older backups, and erased
 * clients in them. This applies the policy to both as one history, so the local backups go as the
 * remote ones take their place, until none is left. Call it just after `remote` was found sound.
 * Returns the snapshots removed.
 *
 * The first remote backup read every file anew, with any damage that was not yet found. So
 * `mayRemove` is asked first, about the documents that would lose their last local copy.
 */
export async function thinOldRepository(
  database: Database,
  remote: Repository,
  settings: BackupSettings,
  mayRemove: (snapshotIds: string[], documents: FragmentSqlToken) => Promise<boolean>,
  stopping?: AbortSignal,
): Promise<string[]> {
  const old = await openOldRepository(database, settings, stopping);
  if (!old) return [];
  const appliance = await applianceId(database);
  const ownIn = async (repository: Repository) =>
    (await listSnapshots(repository)).filter((each) => each.appliance === appliance);
  const newer = backupsAmong(await ownIn(remote));
  try {
    const own = await ownIn(old);
    const local = backupsAmong(own);
    const wanted = keptByPolicy([...newer, ...local], settings);
    const kept = local.filter((backup) => wanted.has(backup));
    const removed = own
      .map(({ id }) => id)
      .filter((id) => !kept.some((backup) => backup.id === id || backup.dumpId === id));
    if (removed.length === 0 || !(await mayRemove(removed, leftWithoutCopy(local, kept))))
      return [];
    await old.restic(['unlock']);
    // By default restic leaves some unused data, which here is what must go.
    await prune(old, removed, await roomToFill(settings).spareBytes(), ['--max-unused=0']);
    return removed.map(shortId);
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    throw new OperatorError(
      'The remote repository is sound, but the old local one cannot be thinned. ' +
        `See docs/backup.md#the-old-local-repository. ${error.message}`,
    );
  }
}
