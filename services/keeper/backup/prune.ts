import { glob, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repository } from './repository.ts';
import { backupsAmong, listSnapshots } from './snapshots.ts';

async function forget(repository: Repository, snapshots: string[]): Promise<void> {
  if (snapshots.length > 0) await repository.restic(['forget', '--quiet', ...snapshots]);
}

/**
 * Removes snapshots, and all data that no other uses. restic writes repacked data before it deletes
 * any, so `repackBytes` is the room that this may take. What is left over goes with a later prune.
 */
export async function prune(
  repository: Repository,
  snapshots: string[],
  repackBytes: number,
  flags: string[] = [],
): Promise<void> {
  await forget(repository, snapshots);
  const limit = Number.isFinite(repackBytes)
    ? [`--max-repack-size=${Math.max(0, Math.floor(repackBytes))}`]
    : [];
  await repository.restic(['prune', '--quiet', ...limit, ...flags]);
}

/**
 * Removes what failed runs wrote, and no backup. It needs next to no room. Hold the turn.
 * A remote repository keeps the uploaded data unless it is full: the next try goes on from there,
 * and without that a large backup over an unsteady line would never end.
 */
export async function giveBack(
  repository: Repository,
  appliance: string,
  { isFull }: { isFull: boolean },
): Promise<void> {
  const { localDir } = repository;
  // An interrupted restic leaves the files that it was writing, and its prune does not see them.
  if (localDir) {
    for await (const half of glob('data/*/*-tmp-*', { cwd: localDir })) {
      await rm(join(localDir, half), { force: true });
    }
  }
  const own = (await listSnapshots(repository)).filter((each) => each.appliance === appliance);
  const whole = new Set(backupsAmong(own).map(({ dumpId }) => dumpId));
  const loneDumps = own
    .filter(({ id, part }) => part === 'database' && !whole.has(id))
    .map(({ id }) => id);
  await repository.restic(['unlock']);
  if (localDir || isFull) await prune(repository, loneDumps, 0);
  else await forget(repository, loneDumps);
}
