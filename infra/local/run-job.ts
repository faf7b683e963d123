import { text } from 'node:stream/consumers';
import { failureOf, launch, QUICK_STOP, type Launchable, type Streams } from './launch.ts';
import type { Site } from './site.ts';

const JOB_DEADLINE_MS = 10 * 60_000;

/** Runs a command to its end. Returns its output, if that is captured. */
export async function runJob(
  site: Site,
  job: Launchable,
  { signal, ...streams }: Streams & { signal: AbortSignal },
): Promise<string> {
  signal.throwIfAborted();
  const { child, exited } = launch(site, job, streams);
  const stop = (): boolean => child.kill(QUICK_STOP[job.program]);
  const deadline = setTimeout(stop, JOB_DEADLINE_MS);
  signal.addEventListener('abort', stop);
  const [code, output] = await Promise.all([exited, child.stdout ? text(child.stdout) : '']);
  signal.removeEventListener('abort', stop);
  clearTimeout(deadline);
  signal.throwIfAborted();
  if (code !== 0) throw failureOf(site, job.name, 'failed');
  return output;
}
