import { z } from 'zod';
import type { BackupsPolicy } from '../../domain/backups/policy.ts';
import { BLOB_ID } from '../../domain/store/blob-store.ts';
import { prune } from './prune.ts';
import type { Repository } from './repository.ts';
import { explainFailure } from './restic-faults.ts';
import { backupsAmong, listSnapshots, shortId, type Backup } from './snapshots.ts';

/** Each day's check reads another part of the data, so that a month reads all of it. */
const PARTS = 30;
const DAY_MS = 86_400_000;

const verdicts = z.array(z.object({ remove: z.array(z.object({ id: z.string() })).nullable() }));

/** The files that a backup holds otherwise than the newest does. */
export interface Differences {
  /** A stored file never changes, so of two backups that differ in one, one has saved damage. */
  changedIds: string[];
  /** Not in the newest: deleted since, or lost. */
  absentIds: string[];
}

export interface UpkeepLimits {
  /** The room that the prune may take before it frees any. */
  repackBytes: number;
  /** Asked before each backup goes. */
  mayRemove: (backup: Backup, differences: Differences) => Promise<boolean>;
}

async function differences(repository: Repository, from: string, to: string): Promise<Differences> {
  const diff = repository.start(['restic', 'diff', '--no-lock', from, to], {
    buffer: { stdout: false },
  });
  const found: Differences = { changedIds: [], absentIds: [] };
  try {
    for await (const line of diff) {
      const [, mark, name] = /^([MT-])\S* .*\/([^/]+)\/?$/.exec(String(line)) ?? [];
      if (name && BLOB_ID.test(name)) found[mark === '-' ? 'absentIds' : 'changedIds'].push(name);
    }
  } catch (error) {
    throw explainFailure('restic diff', error);
  }
  return found;
}

/**
 * Checks the repository, and only if it is sound removes this appliance's backups that the policy
 * no longer wants, and the dumps of runs that broke off. Returns the snapshots removed.
 */
export async function upkeep(
  repository: Repository,
  appliance: string,
  { keepDaily, keepWeekly, keepMonthly }: BackupsPolicy,
  { repackBytes, mayRemove }: UpkeepLimits,
): Promise<string[]> {
  const own = (await listSnapshots(repository)).filter((each) => each.appliance === appliance);
  await repository.restic(['unlock']);
  const part = (Math.floor(Date.now() / DAY_MS) % PARTS) + 1;
  await repository.restic(['check', '--quiet', `--read-data-subset=${part}/${PARTS}`]);

  const json = await repository.restic([
    ...['forget', '--dry-run', '--json', '--group-by', ''],
    ...['--tag', `part=documents,appliance=${appliance}`, '--keep-within', '2d'],
    ...[
      `--keep-daily=${keepDaily}`,
      `--keep-weekly=${keepWeekly}`,
      `--keep-monthly=${keepMonthly}`,
    ],
  ]);
  const unwanted = verdicts.parse(JSON.parse(json || '[]')).flatMap(({ remove }) => remove ?? []);
  const backups = backupsAmong(own);
  const expired = backups.filter(({ id }) => unwanted.some((each) => each.id === id));
  const going: Backup[] = [];
  for (const backup of expired) {
    const found = await differences(repository, backup.id, backups.at(-1)!.id);
    if (await mayRemove(backup, found)) going.push(backup);
  }
  const kept = backups
    .filter((backup) => !going.includes(backup))
    .flatMap(({ id, dumpId }) => [id, dumpId]);
  const removed = own.map(({ id }) => id).filter((id) => !kept.includes(id));
  if (removed.length > 0) await prune(repository, removed, repackBytes);
  return removed.map(shortId);
}
