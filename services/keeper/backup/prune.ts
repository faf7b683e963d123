import { glob, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Repository } from './repository.ts';
import { backupsAmong, listSnapshots } from './snapshots.ts';

/**
 * Removes snapshots, and all data that no other uses. restic writes repacked data before it deletes
 * any, so `repackBytes` is the room that this may take. What is left over goes with a later prune.
 */
export async function prune(
  repository: Repository,
  snapshots: string[],
  repackBytes: number,
): Promise<void> {
  if (snapshots.length > 0) await repository.restic(['forget', '--quiet', ...snapshots]);
  const limit = Number.isFinite(repackBytes)
    ? [`--max-repack-size=${Math.max(0, Math.floor(repackBytes))}`]
    : [];
  await repository.restic(['prune', '--quiet', ...limit]);
}

/** Removes what failed runs wrote, and no backup. It needs next to no room. Hold the turn. */
export async function giveBack(repository: Repository, appliance: string): Promise<void> {
  const { localDir } = repository;
  // An interrupted restic leaves the files that it was writing, and its prune does not see them.
  if (localDir) {
    for await (const half of glob('data/*/*-tmp-*', { cwd: localDir })) {
      await rm(join(localDir, half), { force: true });
    }
  }
  const own = (await listSnapshots(repository)).filter((each) => each.appliance === appliance);
  const whole = new Set(backupsAmong(own).map(({ dumpId }) => dumpId));
  const loneDumps = own.filter(({ id, part }) => part === 'database' && !whole.has(id));
  await repository.restic(['unlock']);
  await prune(
    repository,
    loneDumps.map(({ id }) => id),
    0,
  );
}
