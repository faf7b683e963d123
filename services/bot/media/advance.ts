import type { Api } from 'grammy';
import { recordBlocked } from '../../domain/directory/remember-account.ts';
import { admitRequest } from '../../domain/media/admission.ts';
import { forgetResult } from '../../domain/media/fetches.ts';
import { RESULT_FILE } from '../../domain/media/job.ts';
import {
  closeMediaRequest,
  HOLD_MS,
  holdFor,
  readMediaRequest,
  type MediaRequest,
} from '../../domain/media/media-requests.ts';
import { openSpoolFile } from '../../domain/media/spool.ts';
import { backoffMs } from '../../platform/backoff.ts';
import { telegramFailure } from '../../platform/telegram/api.ts';
import type { MediaParts } from './parts.ts';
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

async function announce(parts: MediaParts, request: MediaRequest): Promise<void> {
  if (request.statusMessageId === null || request.shown === statusLine(parts, request)) return;
  await showStatus(parts, parts.api, request).catch(() => {});
}

async function announcedIfSlow<T>(
  parts: MediaParts,
  request: MediaRequest,
  work: Promise<T>,
): Promise<T> {
  let announced: Promise<void> | undefined;
  const timer = setTimeout(() => {
    announced = announce(parts, request);
  }, ANNOUNCE_AFTER_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    await announced;
  }
}

async function deliver(parts: MediaParts, request: MediaRequest, done: Done): Promise<void> {
  // Whoever shares the fetch and came first has uploaded the file.
  if (await sendCached(parts, parts.api, request)) return;
  const place = { jobId: request.jobId!, name: RESULT_FILE, maxBytes: parts.policy.maxSize };
  const opened = await openSpoolFile(parts.spoolDir, place);
  if (typeof opened === 'string') {
    await forgetResult(parts.database, place.jobId);
    throw new Error('A result has gone from the spool');
  }
  await using file = opened;
  if (file.sizeBytes > parts.fitBytes) await announce(parts, request);
  else if (await announcedIfSlow(parts, request, sendResult(parts, request, done, file))) return;
  await handOver(parts, request, done, file);
}

async function admit(parts: MediaParts, api: Api, request: MediaRequest): Promise<void> {
  if (await sendCached(parts, api, request)) return;
  const admission = await admitRequest(parts.database, request, parts.policy);
  if (admission !== 'admitted') {
    const words = readerFor(parts, request).words(MEDIA_WORDING);
    parts.metrics.refusals.inc({ reason: admission });
    const line =
      admission === 'queue-full' ? words.queueFull : words.accountLimit(parts.policy.perAccount);
    return closeWith(parts, api, request, line);
  }
  parts.wakeUp.signal();
  const admitted = await readMediaRequest(parts.database, request.id);
  if (admitted) await showStatus(parts, api, admitted);
}

function step(parts: MediaParts, api: Api, request: MediaRequest): Promise<void> {
  const reader = readerFor(parts, request);
  const { result } = request;
  const words = reader.words(MEDIA_WORDING);
  if (request.cancelled) return closeWith(parts, api, request, words.cancelled);
  if (request.failures >= MAX_FAILURES - APOLOGY_TRIES) {
    return closeWith(parts, api, request, words.notSent);
  }
  if (request.fetchId === null) return admit(parts, api, request);
  if (!result) return showStatus(parts, api, request);
  if (result.kind === 'done') return deliver(parts, request, result);
  return closeWith(parts, api, request, failureLine(reader, result.reason, parts.policy));
}

async function putOff(parts: MediaParts, request: MediaRequest, error: unknown): Promise<void> {
  const { database } = parts;
  const failure = telegramFailure(error);
  if (failure?.kind === 'throttled') return holdFor(database, request.id, failure.retryAfterMs);
  if (failure?.kind === 'blocked') {
    await recordBlocked(database, request.telegramId);
    return closeMediaRequest(database, request.id);
  }
  if (request.failures + 1 >= MAX_FAILURES) {
    parts.log.error({ error }, 'media request given up');
    return closeMediaRequest(database, request.id);
  }
  parts.log.warn({ error }, 'media request put off');
  await holdFor(database, request.id, backoffMs(request.failures, 1_000, MAX_PAUSE_MS), true);
}

/**
 * Takes the next step of a request that the caller holds, and lets go of it. The row says which
 * step that is, so the webhook, the chore and another bot after a crash all do the same.
 */
export async function advance(parts: MediaParts, api: Api, id: number): Promise<void> {
  const { database } = parts;
  const request = await readMediaRequest(database, id);
  if (!request) return;
  let renewal: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    renewal = holdFor(database, id, HOLD_MS).catch(() => {});
  }, HOLD_MS / 4);
  try {
    await step(parts, api, request).finally(() => {
      clearInterval(timer);
      return renewal;
    });
    await holdFor(database, id, 0);
  } catch (error) {
    await putOff(parts, request, error);
  }
  // A cache hit leaves the chore nothing to do, and a busy bot has many of them.
  if (request.fetchId !== null) parts.wakeUp.signal();
}
