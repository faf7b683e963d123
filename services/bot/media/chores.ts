import { setTimeout as sleep } from 'node:timers/promises';
import { trimCache } from '../../domain/media/cache.ts';
import {
  dropAbandonedFetches,
  listFetches,
  recordResult,
  type Fetch,
} from '../../domain/media/fetches.ts';
import { QUEUE_NAMES } from '../../domain/media/job.ts';
import { removeExpiredFiles } from '../../domain/media/large-files.ts';
import {
  dueMediaRequests,
  hasMediaWork,
  holdMediaRequest,
  pruneMediaRequests,
  watchedMediaRequests,
} from '../../domain/media/media-requests.ts';
import { idleSpoolFolders, removeSpoolFolders } from '../../domain/media/spool.ts';
import { noticeBacklog } from '../../domain/notices/notice-backlog.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { DRAIN_MS } from '../../platform/service/run-service.ts';
import { advance } from './advance.ts';
import type { MediaParts } from './parts.ts';
import { failed, followJobs } from './follow-jobs.ts';
import type { Jobs } from './jobs.ts';
import { statusLine } from './status.ts';

const POLL_MS = 1_000;
const MAX_IN_FLIGHT = 4;
/** A chat may have a message a second, and the user's own taps need some of those. */
const STATUS_LIFE_MS = 3_000;
const EDITS_PER_ROUND = 5;
/** A worker that has just been told to stop may still be writing. */
const ORPHAN_AFTER_MS = 30_000;

const everySpool = (parts: MediaParts): string[] => [parts.spoolDir, ...parts.workerSpoolDirs];

function measure({ metrics }: MediaParts, unfinished: Fetch[]): void {
  for (const queue of QUEUE_NAMES) {
    const own = unfinished.filter(({ wanted }) => wanted.queue === queue);
    metrics.depth.set({ queue }, own.length);
    const oldestMs = own.find(({ progress }) => progress === null)?.ageMs ?? 0;
    metrics.oldestWaitingSeconds.set({ queue }, oldestMs / 1000);
  }
}

/** Neither failure matters: a job that runs on, and a folder that stays, are left to the sweep. */
async function discard(parts: MediaParts, fetches: readonly Fetch[]): Promise<void> {
  const running = fetches.filter(({ finished }) => !finished);
  await Promise.allSettled(
    running.map(async ({ wanted, jobId }) => parts.jobs?.stop(wanted.queue, jobId)),
  );
  // A worker that is stopped removes its own files.
  const folders = fetches.filter(({ finished }) => finished).map(({ jobId }) => jobId);
  await removeSpoolFolders(everySpool(parts), folders).catch(() => {});
}

/** Postgres says what is wanted; this makes Redis and the chats agree with it, whatever was missed. */
function reconcileChore(parts: MediaParts, seen: { hasWork: boolean }): Chore {
  const { database, policy, jobs, log } = parts;
  /** By what is wanted: of those who share a file one uploads it, and the rest send its id. */
  const inFlight = new Map<string, Promise<void>>();

  async function reconcileFetches(): Promise<void> {
    const fetches = await listFetches(database);
    if (fetches.some(({ abandoned }) => abandoned)) {
      await discard(parts, await dropAbandonedFetches(database));
    }
    const unfinished = fetches.filter(({ finished, abandoned }) => !finished && !abandoned);
    if (!jobs) {
      for (const { jobId } of unfinished) await recordResult(database, jobId, failed('off'));
      return;
    }
    measure(parts, unfinished);
    const isOverdue = ({ ageMs }: Fetch): boolean => ageMs > policy.giveUpAfter;
    const overdue = unfinished.filter(isOverdue);
    for (const { jobId } of overdue) await recordResult(database, jobId, failed('timed-out'));
    await discard(parts, overdue);
    await followJobs(
      { ...parts, jobs },
      unfinished.filter((fetch) => !isOverdue(fetch)),
    );
  }

  async function serveRequests(): Promise<void> {
    let sending = [...inFlight.keys()].filter((lane) => lane.startsWith('file:')).length;
    for (const { id, wanted, result, cancelled } of await dueMediaRequests(database)) {
      // Words do not wait behind uploads.
      const isFile = result?.kind === 'done' && !cancelled;
      const lane = isFile ? `file:${wanted.key}` : `words:${id}`;
      const busy = isFile ? sending : inFlight.size - sending;
      if (busy >= MAX_IN_FLIGHT || inFlight.has(lane)) continue;
      if (!(await holdMediaRequest(database, id))) continue;
      if (isFile) sending += 1;
      const work = advance(parts, parts.api, id)
        .catch((error: unknown) => log.error({ error }, 'media request left to its hold'))
        .finally(() => inFlight.delete(lane));
      inFlight.set(lane, work);
    }
  }

  return {
    name: 'reconcile media',
    everyMs: 10,
    async run(stopping) {
      await parts.wakeUp.wait(POLL_MS, stopping);
      if (stopping.aborted) return;
      const hasWork = await hasMediaWork(database);
      // Once more after the last work, which puts the metrics back to zero.
      seen.hasWork ||= hasWork;
      if (seen.hasWork) await reconcileFetches().finally(serveRequests);
      seen.hasWork = hasWork;
    },
    drain: () => Promise.race([Promise.all(inFlight.values()), sleep(DRAIN_MS)]),
  };
}

/** Takes only the room in Telegram's rates that is free right now, and less while notices are owed. */
async function refreshStatuses(parts: MediaParts, stopping: AbortSignal): Promise<void> {
  const { database, pacer } = parts;
  const watched = await watchedMediaRequests(database, STATUS_LIFE_MS);
  const outdated = watched.filter((request) => statusLine(parts, request) !== request.shown);
  if (outdated.length === 0) return;
  let edits = (await noticeBacklog(database)).owed > 0 ? 1 : EDITS_PER_ROUND;
  for (const { id, telegramId } of outdated) {
    if (edits === 0 || stopping.aborted) return;
    if (pacer.waitMs(telegramId) > 100 || !(await holdMediaRequest(database, id))) continue;
    edits -= 1;
    await advance(parts, parts.api, id);
  }
}

async function sweep(parts: MediaParts): Promise<void> {
  await removeExpiredFiles(parts);
  // The folders first: a fetch's row is older than its folder, so none in use can be missed.
  const folders = await idleSpoolFolders(everySpool(parts), ORPHAN_AFTER_MS);
  if (folders.length === 0) return;
  const inUse = new Set((await listFetches(parts.database)).map(({ jobId }) => jobId));
  const orphans = folders.filter((jobId) => !inUse.has(jobId));
  await removeSpoolFolders(everySpool(parts), orphans.slice(0, 500));
}

/** Only a shortcut: the poll finds the same, and reports a Redis that is down. */
function listeningChore(jobs: Jobs, { wakeUp }: MediaParts): Chore {
  return {
    name: 'hear jobs end',
    everyMs: 10,
    async run() {
      if (await jobs.hearEnding().catch(() => sleep(POLL_MS, false))) wakeUp.signal();
    },
  };
}

export function mediaChores(parts: MediaParts): Chore[] {
  const seen = { hasWork: true };
  return [
    reconcileChore(parts, seen),
    ...(parts.jobs ? [listeningChore(parts.jobs, parts)] : []),
    {
      name: 'show progress',
      everyMs: POLL_MS,
      run: async (stopping) => seen.hasWork && refreshStatuses(parts, stopping),
    },
    { name: 'sweep media files', everyMs: 5_000, run: () => sweep(parts) },
    {
      name: 'prune media rows',
      everyMs: 3_600_000,
      async run() {
        await pruneMediaRequests(parts.database);
        await trimCache(parts.database, parts.policy.cache);
      },
    },
  ];
}
