import type { Api } from 'grammy';
import { recordBlocked } from '../../domain/directory/remember-account.ts';
import { admitRequest } from '../../domain/media/admission.ts';
import { forgetResult } from '../../domain/media/fetches.ts';
import { RESULT_FILE } from '../../domain/media/job.ts';
import {
  closeRequest,
  HOLD_MS,
  holdFor,
  readRequest,
  type MediaRequest,
} from '../../domain/media/requests.ts';
import { openSpoolFile } from '../../domain/media/spool.ts';
import { telegramFailure } from '../../platform/telegram/api.ts';
import type { Desk } from './desk.ts';
import { failureLine } from './failure-wording.ts';
import { handOver } from './hand-over.ts';
import { sendCached, sendResult, type Done } from './send-file.ts';
import { closeWith, readerFor, showStatus, statusLine } from './status.ts';
import { MEDIA_WORDING } from './wording.ts';

/** With the pauses below, about half an hour of tries. */
const MAX_FAILURES = 14;
/** The last tries only say that the file could not be sent. */
const APOLOGY_TRIES = 2;
const MAX_PAUSE_MS = 300_000;
/** A status takes the chat's turn for a second, so the file goes first, and a quick one alone. */
const ANNOUNCE_AFTER_MS = 2_000;

async function announce(desk: Desk, request: MediaRequest): Promise<void> {
  if (request.statusMessageId === null || request.shown === statusLine(desk, request)) return;
  await showStatus(desk, desk.api, request).catch(() => {});
}

async function announcedIfSlow<T>(desk: Desk, request: MediaRequest, work: Promise<T>): Promise<T> {
  let announced: Promise<void> | undefined;
  const timer = setTimeout(() => {
    announced = announce(desk, request);
  }, ANNOUNCE_AFTER_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    await announced;
  }
}

async function deliver(desk: Desk, request: MediaRequest, done: Done): Promise<void> {
  // Whoever shares the fetch and came first has uploaded the file.
  if (await sendCached(desk, desk.api, request)) return;
  const place = { jobId: request.jobId!, name: RESULT_FILE, maxBytes: desk.policy.maxSize };
  const opened = await openSpoolFile(desk.spoolDir, place);
  if (typeof opened === 'string') {
    await forgetResult(desk.database, place.jobId);
    throw new Error('A result has gone from the spool');
  }
  await using file = opened;
  if (file.sizeBytes > desk.fitBytes) await announce(desk, request);
  else if (await announcedIfSlow(desk, request, sendResult(desk, request, done, file))) return;
  await handOver(desk, request, done, file);
}

async function admit(desk: Desk, api: Api, request: MediaRequest): Promise<void> {
  if (await sendCached(desk, api, request)) return;
  const admission = await admitRequest(desk.database, request, desk.policy);
  if (admission !== 'admitted') {
    const words = readerFor(desk, request).words(MEDIA_WORDING);
    desk.metrics.refusals.inc({ reason: admission });
    const line =
      admission === 'queue-full' ? words.queueFull : words.accountLimit(desk.policy.perAccount);
    return closeWith(desk, api, request, line);
  }
  desk.bell.ring();
  const admitted = await readRequest(desk.database, request.id);
  if (admitted) await showStatus(desk, api, admitted);
}

function step(desk: Desk, api: Api, request: MediaRequest): Promise<void> {
  const reader = readerFor(desk, request);
  const { result } = request;
  const words = reader.words(MEDIA_WORDING);
  if (request.cancelled) return closeWith(desk, api, request, words.cancelled);
  if (request.failures >= MAX_FAILURES - APOLOGY_TRIES) {
    return closeWith(desk, api, request, words.notSent);
  }
  if (request.fetchId === null) return admit(desk, api, request);
  if (!result) return showStatus(desk, api, request);
  if (result.kind === 'done') return deliver(desk, request, result);
  return closeWith(desk, api, request, failureLine(reader, result.reason, desk.policy));
}

async function putOff(desk: Desk, request: MediaRequest, error: unknown): Promise<void> {
  const { database } = desk;
  const failure = telegramFailure(error);
  if (failure?.kind === 'throttled') return holdFor(database, request.id, failure.retryAfterMs);
  if (failure?.kind === 'blocked') {
    await recordBlocked(database, request.telegramId);
    return closeRequest(database, request.id);
  }
  if (request.failures + 1 >= MAX_FAILURES) {
    desk.log.error({ error }, 'media request given up');
    return closeRequest(database, request.id);
  }
  desk.log.warn({ error }, 'media request put off');
  await holdFor(database, request.id, Math.min(MAX_PAUSE_MS, 1_000 * 2 ** request.failures), true);
}

/**
 * Takes the next step of a request that the caller holds, and lets go of it. The row says which
 * step that is, so the webhook, the chore and another bot after a crash all do the same.
 */
export async function advance(desk: Desk, api: Api, id: number): Promise<void> {
  const { database } = desk;
  const request = await readRequest(database, id);
  if (!request) return;
  let renewal: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    renewal = holdFor(database, id, HOLD_MS).catch(() => {});
  }, HOLD_MS / 4);
  try {
    await step(desk, api, request).finally(() => {
      clearInterval(timer);
      return renewal;
    });
    await holdFor(database, id, 0);
  } catch (error) {
    await putOff(desk, request, error);
  }
  // A cache hit leaves the chore nothing to do, and a busy bot has many of them.
  if (request.fetchId !== null) desk.bell.ring();
}
