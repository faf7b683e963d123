import type { JobContext } from './job-context.ts';

/**
 * Two steps take some 200 MiB each: solving YouTube's challenges, and encoding a picture. A worker
 * has memory for one of them for each video slot, and none for the track. So the track and one video
 * slot take turns at these steps, and run side by side otherwise. A track's only such step is the
 * solver, which takes seconds, so a video never waits for a whole track.
 *
 * The turn is a lock on a folder, which the kernel frees however the program ends.
 */
export function inMemoryTurn(
  command: string[],
  { turnDir }: Pick<JobContext, 'turnDir'>,
): string[] {
  return turnDir === undefined ? command : ['/usr/bin/flock', '--no-fork', turnDir, ...command];
}
