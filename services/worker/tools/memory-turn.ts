import { readdir } from 'node:fs/promises';
import type { JobContext } from './job-context.ts';

const WAITING = 'waiting-for-turn.';
/** `$0` is the job's folder, and both shells have the same process id. */
const MARK = `: >"$0/${WAITING}$$"; exec "$@"`;
const UNMARK = `/bin/rm -f "$0/${WAITING}$$"; exec "$@"`;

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
  { turnDir, workDir }: Pick<JobContext, 'turnDir' | 'workDir'>,
): string[] {
  if (turnDir === undefined) return command;
  return [
    ...['/bin/sh', '-c', MARK, workDir],
    ...['/usr/bin/flock', '--no-fork', turnDir],
    ...['/bin/sh', '-c', UNMARK, workDir, ...command],
  ];
}

/** Whether a program of the job in `workDir` is waiting for another job's step to end. */
export async function isWaitingForTurn(workDir: string): Promise<boolean> {
  return (await readdir(workDir)).some((name) => name.startsWith(WAITING));
}
