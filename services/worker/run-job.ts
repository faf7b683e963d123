import { stat, utimes } from 'node:fs/promises';
import type { JobResult } from '../domain/media/job.ts';
import type { Logger } from '../platform/service/logging.ts';
import { repeat } from '../platform/service/repeat.ts';
import { oneLine } from '../platform/text/one-line.ts';
import { startJobClock } from './job-clock.ts';
import { closeWorkDir, measureSpools, openWorkDir, publish, type Spools } from './spool.ts';
import type { Fetched, JobContext } from './tools/job-context.ts';
import { JobFailure } from './tools/job-failure.ts';

const WATCH_EVERY_MS = 250;
/** The download, what is made of it, and room for a rejected candidate. */
const WORK_FILES = 3;
const MAX_WORDS_LENGTH = 200;

export interface Run extends Omit<JobContext, 'workDir' | 'limits'>, Spools {
  fetchId: string;
  keepFreeBytes: number;
  log: Logger;
}

/** When the spools overflow, the largest run gives way, so that one hog does not end them all. */
async function checkRoom(run: Run, workDir: string): Promise<void> {
  const { keepFreeBytes, policy } = run;
  const { totalBytes, runBytes, diskFreeBytes } = await measureSpools(run);
  const ownBytes = runBytes.get(workDir) ?? 0;
  if (ownBytes > WORK_FILES * policy.maxSize) throw new JobFailure('too-large');
  if (diskFreeBytes < keepFreeBytes) throw new JobFailure('no-room', 'The disk is full.');
  if (totalBytes > policy.spoolQuota && ownBytes >= Math.max(...runBytes.values())) {
    throw new JobFailure('no-room', 'The spool is at its quota.');
  }
}

const shorten = (words: string): string =>
  oneLine(words)
    .slice(0, MAX_WORDS_LENGTH)
    .replace(/\p{Surrogate}/gu, '');

function doneWith(fetched: Fetched): JobResult {
  const { format, title, performer, durationSeconds, width, height, thumbnail } = fetched;
  return {
    kind: 'done',
    format,
    title: shorten(title),
    performer: performer && shorten(performer),
    durationSeconds,
    width,
    height,
    hasThumbnail: thumbnail !== undefined,
  };
}

/** One run of one job, under the policy's limits. It leaves its result in the spool, or nothing. */
export async function runJob(
  fetch: (context: JobContext) => Promise<Fetched>,
  run: Run,
): Promise<JobResult> {
  const { policy, log } = run;
  const limit = new AbortController();
  const signal = AbortSignal.any([run.signal, limit.signal]);
  try {
    await using held = new AsyncDisposableStack();
    const workDir = held.adopt(await openWorkDir(run.spoolDir, run.fetchId), closeWorkDir);
    const checkClock = startJobClock(workDir, policy.jobTimeout);
    const watch = (): Promise<void> =>
      utimes(workDir, new Date(), new Date())
        .then(checkClock)
        .then(() => checkRoom(run, workDir))
        .catch((error) => limit.abort(error));
    held.defer(repeat({ name: 'watch a job', everyMs: WATCH_EVERY_MS, run: watch }, log));
    // If `fetch` fails while it still has another program running, that one ends too.
    held.defer(() => limit.abort());

    const limits = { maxBytes: policy.maxSize, maxDurationSeconds: policy.maxDuration / 1_000 };
    const fetched = await fetch({ ...run, signal, workDir, limits });
    // A quick job can begin and end between two looks.
    await checkRoom(run, workDir);
    if ((await stat(fetched.file)).size >= limits.maxBytes) throw new JobFailure('too-large');
    signal.throwIfAborted();
    await publish(workDir, fetched);
    return doneWith(fetched);
  } catch (error) {
    if (error instanceof JobFailure) {
      return { kind: 'failed', reason: error.reason, detail: error.detail };
    }
    log.error({ error }, 'a job has met a fault');
    const isFull = (error as NodeJS.ErrnoException).code === 'ENOSPC';
    return { kind: 'failed', reason: isFull ? 'no-room' : 'fault', detail: '' };
  }
}
