import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import {
  cancelKey,
  jobProgress,
  jobResult,
  QUEUE_NAMES,
  QUEUE_PREFIX,
  type JobProgress,
  type JobResult,
  type QueueName,
} from '../../domain/media/job.ts';
import type { MediaPolicy } from '../../domain/media/policy.ts';
import type { Wanted } from '../../domain/media/wanted.ts';

const CALL_DEADLINE_MS = 2_000;
const LISTEN_MS = 1_000;
const KEPT_EVENTS = 500;

export type JobState =
  | { kind: 'waiting' }
  | { kind: 'running'; progress: JobProgress }
  | { kind: 'finished'; result: JobResult }
  /** Redis was emptied, or the job outlived its workers. */
  | { kind: 'lost' };

/** The bot's side of Redis. Every call fails at once while it is down, and has a deadline. */
export interface Jobs {
  /** Harmless if the job is there already. */
  add(jobId: string, wanted: Wanted): Promise<void>;
  stop(queue: QueueName, jobId: string): Promise<void>;
  /** One call for the many that wait, so that only the few others need `stateOf`. */
  waitingIds(queue: QueueName): Promise<Set<string>>;
  stateOf(queue: QueueName, jobId: string): Promise<JobState>;
  /** Waits a little, and tells whether a job ended. It may miss one. */
  hearEnding(): Promise<boolean>;
  close(): void;
}

const UNREADABLE: JobState = {
  kind: 'finished',
  result: { kind: 'failed', reason: 'fault', detail: '' },
};

function connect(url: string, commandTimeout: number): Redis {
  const redis = new Redis(url, {
    commandTimeout,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    retryStrategy: () => 500,
  });
  // The call that fails for it is logged.
  return redis.on('error', () => {});
}

export function connectJobs(url: string, { jobTimeout }: MediaPolicy): Jobs {
  const redis = connect(url, CALL_DEADLINE_MS);
  const listener = connect(url, CALL_DEADLINE_MS + LISTEN_MS);
  const open = (name: QueueName): Queue =>
    new Queue(name, {
      connection: redis,
      prefix: QUEUE_PREFIX,
      // A queue whose first call fails stays broken for good, so it makes none.
      skipWaitingForReady: true,
      skipVersionCheck: true,
      streams: { events: { maxLen: KEPT_EVENTS } },
    }).on('error', () => {});
  const queues = { video: open('video'), music: open('music') };
  const heardUpTo = new Map(
    QUEUE_NAMES.map((name) => [queues[name].toKey('events'), `${Date.now()}-0`]),
  );

  return {
    async add(jobId, { queue, job }) {
      await queues[queue].add(queue, { ...job, fetchId: jobId }, { jobId });
    },
    async stop(queue, jobId) {
      await redis.set(cancelKey(jobId), '1', 'PX', jobTimeout);
      // Does nothing to a job that a worker has taken.
      await queues[queue].remove(jobId);
    },
    waitingIds: async (queue) => new Set(await queues[queue].getRanges(['wait'], 0, -1)),
    async stateOf(queue, jobId) {
      let job;
      try {
        job = await queues[queue].getJob(jobId);
      } catch (error) {
        if (error instanceof SyntaxError) return UNREADABLE;
        throw error;
      }
      if (!job) return { kind: 'lost' };
      if (job.finishedOn) {
        if (job.failedReason && job.returnvalue === null) return { kind: 'lost' };
        const { data: result } = jobResult.safeParse(job.returnvalue);
        return result ? { kind: 'finished', result } : UNREADABLE;
      }
      if (!job.processedOn) return { kind: 'waiting' };
      const stage = queue === 'music' ? 'searching' : 'downloading';
      const { data: progress = { stage, percent: null } } = jobProgress.safeParse(job.progress);
      return { kind: 'running', progress };
    },
    async hearEnding() {
      const from = [...heardUpTo.keys(), ...heardUpTo.values()];
      const streams = await listener.xread('COUNT', 100, 'BLOCK', LISTEN_MS, 'STREAMS', ...from);
      let ended = false;
      for (const [key, entries] of streams ?? []) {
        heardUpTo.set(key, entries.at(-1)![0]);
        ended ||= entries.some(([, fields]) => /^(completed|failed)$/.test(fields[1] ?? ''));
      }
      return ended;
    },
    close() {
      redis.disconnect();
      listener.disconnect();
    },
  };
}
