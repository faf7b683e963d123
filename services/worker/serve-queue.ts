import { WaitingError, Worker, type Job } from 'bullmq';
import type { Redis } from 'ioredis';
import type { z } from 'zod';
import {
  cancelKey,
  QUEUE_PREFIX,
  type JobProgress,
  type JobResult,
  type QueueName,
} from '../domain/media/job.ts';
import { withDeadline } from '../platform/deadline.ts';
import type { Logger } from '../platform/service/logging.ts';
import { repeat } from '../platform/service/repeat.ts';
import type { WorkerMetrics } from './metrics.ts';
import { runJob } from './run-job.ts';
import type { WorkerSettings } from './settings.ts';
import type { Fetched, JobContext } from './tools/job-context.ts';
import { JobFailure } from './tools/job-failure.ts';

/** A killed worker's job is taken up again within 12 s. The heavy work is never in this process. */
const STALLS = { lockDuration: 8_000, stalledInterval: 2_000, maxStalledCount: 2 };
const CANCEL_EVERY_MS = 250;
const PROGRESS_EVERY_MS = 1_000;
/** With Redis down, its commands wait for ever. */
const REDIS_DEADLINE_MS = 3_000;
const LOG_ERRORS_EVERY_MS = 60_000;

export interface ServedQueue<Data> {
  name: QueueName;
  slots: number;
  schema: z.ZodType<Data>;
  fetch: (job: Data, context: JobContext) => Promise<Fetched>;
}

export interface Workshop {
  settings: WorkerSettings;
  redis: Redis;
  metrics: WorkerMetrics;
  log: Logger;
}

function progressReporter(job: Job): (progress: JobProgress) => void {
  let last = { stage: '', at: 0 };
  return (progress) => {
    if (progress.stage === last.stage && Date.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { stage: progress.stage, at: Date.now() };
    job.updateProgress(progress).catch(() => {});
  };
}

/** Takes one queue's jobs. The returned function stops that, and hands the running ones back. */
export function serveQueue<Data extends { fetchId: string }>(
  { name: queue, slots, schema, fetch }: ServedQueue<Data>,
  { settings, redis, metrics, log }: Workshop,
): () => Promise<void> {
  const { policy, spoolDir, otherSpoolDirs, keepFree, ytDlp } = settings;
  const running = new Map<Job, AbortController>();
  /** The jobs in the slots that have memory of their own: all but each queue's last. */
  const unshared = new Set<Job>();
  const stopping = new AbortController();

  async function work(job: Job, end: AbortController): Promise<JobResult> {
    const { data } = schema.safeParse(job.data);
    if (!data) return { kind: 'failed', reason: 'unsupported', detail: 'The job is malformed.' };
    // The bot has given its request up, and may have had no Redis to tell: media was switched off.
    if (Date.now() - job.timestamp > policy.giveUpAfter) {
      return { kind: 'failed', reason: 'cancelled', detail: 'The job is too old.' };
    }
    const { fetchId } = data;
    const heedCancel = async (): Promise<void> => {
      if (await redis.exists(cancelKey(fetchId))) end.abort(new JobFailure('cancelled'));
    };
    const stopAsking = repeat({ name: 'cancels', everyMs: CANCEL_EVERY_MS, run: heedCancel }, log);
    return runJob((context) => fetch(data, context), {
      fetchId,
      signal: AbortSignal.any([end.signal, stopping.signal]),
      niceness: settings.niceness[queue],
      turnDir: unshared.has(job) ? undefined : spoolDir,
      report: progressReporter(job),
      warn(warning) {
        metrics.warnings.inc({ warning });
        log.warn({ queue, warning }, 'yt-dlp lacks a part');
      },
      policy,
      spoolDir,
      otherSpoolDirs,
      keepFreeBytes: keepFree,
      ytDlp,
      log,
    }).finally(() => void stopAsking());
  }

  async function take(job: Job, token?: string): Promise<JobResult> {
    const end = new AbortController();
    running.set(job, end);
    if (unshared.size < slots - 1) unshared.add(job);
    metrics.running.set({ queue }, running.size);
    const result = await work(job, end);
    running.delete(job);
    unshared.delete(job);
    metrics.running.set({ queue }, running.size);
    if (result.kind === 'failed' && stopping.signal.aborted) {
      await job.moveToWait(token);
      throw new WaitingError();
    }
    const outcome = result.kind === 'done' ? 'done' : result.reason;
    metrics.ended.inc({ queue, outcome });
    log.info({ queue, outcome }, 'job ended');
    return result;
  }

  const kept = { count: policy.keptJobs.count, age: Math.ceil(policy.keptJobs.for / 1_000) };
  const worker = new Worker(queue, take, {
    connection: redis,
    prefix: QUEUE_PREFIX,
    concurrency: slots,
    removeOnComplete: kept,
    removeOnFail: kept,
    ...STALLS,
  });
  metrics.running.set({ queue }, 0);
  // The job is now another worker's, or Redis has been emptied and the bot will queue it again.
  worker.on('lockRenewalFailed', (ids) => {
    for (const [job, end] of running) {
      if (ids.includes(job.id!)) end.abort(new JobFailure('fault', 'The job was taken away.'));
    }
  });
  let loggedAt = 0;
  worker.on('error', (error) => {
    if (Date.now() - loggedAt < LOG_ERRORS_EVERY_MS) return;
    loggedAt = Date.now();
    log.error({ error, queue }, 'cannot work the queue');
  });

  return async () => {
    const closed = worker.close();
    stopping.abort(new JobFailure('fault', 'The worker is stopping.'));
    // A job that is not handed back stalls, and is taken up a little later.
    await withDeadline(closed, REDIS_DEADLINE_MS).catch(() => {});
  };
}
