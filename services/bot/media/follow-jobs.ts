import { isDeepStrictEqual } from 'node:util';
import {
  markQueued,
  recordProgress,
  recordResult,
  startOver,
  type Fetch,
} from '../../domain/media/fetches.ts';
import {
  isBlock,
  isUserFailure,
  QUEUE_NAMES,
  type FailureReason,
  type JobProgress,
  type JobResult,
} from '../../domain/media/job.ts';
import { collectResult } from '../../domain/media/spool-collection.ts';
import { HIDDEN_CHARACTERS } from '../../platform/text/hidden-characters.ts';
import { storable } from '../user-text.ts';
import type { Jobs } from './jobs.ts';
import type { MediaParts } from './parts.ts';

type WithJobs = MediaParts & { jobs: Jobs };

/** A link that kills every worker that takes it must not do so for ever. */
const MAX_TRIES = 3;
const PERCENT_STEP = 5;

export const failed = (reason: FailureReason): JobResult => ({
  kind: 'failed',
  reason,
  detail: '',
});

const plain = (text: string): string => storable(text.replace(HIDDEN_CHARACTERS, ' '));

async function finish(parts: WithJobs, { jobId, wanted }: Fetch, result: JobResult): Promise<void> {
  if (!(await recordResult(parts.database, jobId, result))) return;
  const { platform } = wanted;
  if (result.kind === 'done') return parts.metrics.fetches.inc({ platform, outcome: 'done' });
  const isUsers = isUserFailure(result.reason);
  if (isBlock(result.reason)) parts.metrics.blocks.inc({ platform });
  parts.metrics.fetches.inc({ platform, outcome: isUsers ? 'user_error' : 'failed' });
  if (!isUsers) parts.log.warn({ platform, reason: result.reason, jobId }, 'fetch failed');
}

async function tryAgain(parts: WithJobs, fetch: Fetch): Promise<void> {
  if (fetch.tries >= MAX_TRIES) return finish(parts, fetch, failed('fault'));
  if (!(await startOver(parts.database, fetch.jobId))) return;
  parts.log.warn({ jobId: fetch.jobId }, 'a job was lost, and is queued again');
  parts.wakeUp.signal();
  // Its worker may still be at it.
  await parts.jobs.stop(fetch.wanted.queue, fetch.jobId);
}

/** Takes a worker's word only as far as the spools bear it out. */
async function accept(parts: WithJobs, fetch: Fetch, result: JobResult): Promise<void> {
  if (result.kind === 'failed') return finish(parts, fetch, failed(result.reason));
  const outcome = await collectResult(parts, {
    jobId: fetch.jobId,
    maxBytes: parts.policy.maxSize,
  });
  if (outcome === 'contested') parts.log.warn({ jobId: fetch.jobId }, 'two workers offer a result');
  if (outcome === 'missing' || outcome === 'contested') return tryAgain(parts, fetch);
  if (outcome !== 'collected') {
    return finish(parts, fetch, failed(outcome === 'irregular' ? 'fault' : outcome));
  }
  const performer = plain(result.performer ?? '') || null;
  return finish(parts, fetch, { ...result, title: plain(result.title), performer });
}

async function follow(parts: WithJobs, fetch: Fetch, isWaiting: boolean): Promise<void> {
  const { jobId, wanted } = fetch;
  const state = isWaiting ? undefined : await parts.jobs.stateOf(wanted.queue, jobId);
  if (state?.kind === 'lost') return tryAgain(parts, fetch);
  if (state?.kind === 'finished') return accept(parts, fetch, state.result);
  let progress: JobProgress | null = null;
  if (state?.kind === 'running') {
    const { stage, percent } = state.progress;
    progress = { stage, percent: percent && percent - (percent % PERCENT_STEP) };
  }
  if (!isDeepStrictEqual(progress, fetch.progress)) {
    await recordProgress(parts.database, jobId, progress);
  }
}

async function followQueued(parts: WithJobs, fetches: readonly Fetch[]): Promise<void> {
  const waiting = new Set<string>();
  for (const queue of QUEUE_NAMES) {
    if (!fetches.some(({ wanted }) => wanted.queue === queue)) continue;
    for (const id of await parts.jobs.waitingIds(queue)) waiting.add(id);
  }
  for (const fetch of fetches) await follow(parts, fetch, waiting.has(fetch.jobId));
}

/** Brings each unfinished fetch's row and its job into agreement. Throws while Redis is in trouble. */
export async function followJobs(parts: WithJobs, fetches: readonly Fetch[]): Promise<void> {
  try {
    for (const { jobId, wanted } of fetches.filter(({ queued }) => !queued)) {
      await parts.jobs.add(jobId, wanted);
      await markQueued(parts.database, jobId);
    }
  } finally {
    // A full Redis refuses new jobs, and still has results to read.
    await followQueued(
      parts,
      fetches.filter(({ queued }) => queued),
    );
  }
}
