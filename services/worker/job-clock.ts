import { JobFailure } from './tools/job-failure.ts';
import { isWaitingForTurn } from './tools/memory-turn.ts';

/**
 * Returns a check, to be called often, that throws once the job has run for `timeoutMs`. A wait
 * behind another job's heavy step is not counted, up to the `timeoutMs` that that job may take.
 */
export function startJobClock(workDir: string, timeoutMs: number): () => Promise<void> {
  const startedAt = performance.now();
  let [checkedAt, waitedMs] = [startedAt, 0];
  return async () => {
    const now = performance.now();
    if (await isWaitingForTurn(workDir)) waitedMs += now - checkedAt;
    checkedAt = now;
    const ranMs = now - startedAt - Math.min(waitedMs, timeoutMs);
    if (ranMs >= timeoutMs) throw new JobFailure('timed-out');
  };
}
