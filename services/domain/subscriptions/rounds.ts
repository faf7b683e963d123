// A subscription is served in rounds: a few of its due events are leased, sent side by side, and
// settled together. An event that fails backs off by itself. If whole rounds fail, the endpoint
// rests too, and then gets one event a round, so a dead one costs the same whatever its backlog.
import { sql } from 'slonik';
import { z } from 'zod';
import { backoffMs } from '../../platform/backoff.ts';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { principal } from '../access/principal.ts';
import { readJournal, type JournalEvent } from '../journal/read-journal.ts';
import { disableSubscriptions } from './end-subscriptions.ts';
import { HAS_DUE_EVENT, LIVE_SUBSCRIPTIONS } from './queue-events.ts';
import { wrappedSecret } from './signing-secret.ts';
import type { AttemptRecord } from './subscription-records.ts';

/** For one attempt, from the lookup of the name to the end of the answer. */
export const ATTEMPT_DEADLINE_MS = 15_000;
const LEASE_MS = ATTEMPT_DEADLINE_MS + 5_000;
const EVENTS_IN_ROUND = 16;

const FIRST_PAUSE_MS = 1_000;
const MAX_EVENT_PAUSE_MS = 4 * 3_600_000;
/** With those pauses, five days. */
const MAX_ATTEMPTS = 44;

const ROUNDS_BEFORE_REST = 3;
const MAX_REST_MS = 5 * 60_000;
const DISABLED_AFTER_MS = 5 * 86_400_000;
const GONE = 410;
/** The 4xx statuses that speak of the endpoint's load, and not of the event. */
const BUSY = [408, 429];
const KEPT_ATTEMPTS = 5_000;

const leased = wrappedSecret.extend({ url: z.string(), failedRounds: z.int(), ...principal.shape });
const queued = z.object({ eventId: z.int(), failures: z.int() });

export interface EventRound {
  subscription: z.output<typeof leased>;
  queued: readonly z.output<typeof queued>[];
  /** Those of them that the maker may still read. */
  events: JournalEvent[];
}

export type EventAttempt = Omit<AttemptRecord, 'number' | 'type'> & { retryAfterMs?: number };

/** Null if nothing is due, or the subscription may not send now. */
export async function leaseRound(db: Queries, id: string): Promise<EventRound | null> {
  const subscription = await db.maybeOne(sql.type(leased)`
    with free as (
      select s.id, maker.actor, maker.role, maker.client_ids from ${LIVE_SUBSCRIPTIONS}
      where s.id = ${id} and ${HAS_DUE_EVENT}
      for no key update of s
    )
    update subscriptions s set leased_until = now() + ${milliseconds(LEASE_MS)}
    from free where s.id = free.id
    returning free.*, s.url, s.wrapped_key, s.failed_rounds
  `);
  if (!subscription) return null;

  // A probe takes the newest event that has failed least. Else events that the endpoint always
  // refuses would keep it resting, and hold up those that it takes.
  const choice =
    subscription.failedRounds < ROUNDS_BEFORE_REST
      ? sql.fragment`order by due_at, event_id limit ${EVENTS_IN_ROUND}`
      : sql.fragment`order by failures, event_id desc limit 1`;
  const due = await db.any(sql.type(queued)`
    select event_id, failures from subscription_queue
    where subscription_id = ${id} and due_at <= now() ${choice}
  `);
  const ids = due.map(({ eventId }) => eventId);
  const { items } = await readJournal(db, subscription, { ids }, { limit: EVENTS_IN_ROUND });
  return { subscription, queued: due, events: items };
}

async function settleQueue(
  tx: Queries,
  round: EventRound,
  attempts: EventAttempt[],
): Promise<void> {
  const { id } = round.subscription;
  const outcomes = new Map(attempts.map(({ event, outcome }) => [event, outcome]));
  const done: number[] = [];
  const failed: [eventId: number, pauseMs: number | null][] = [];
  for (const { eventId, failures } of round.queued) {
    const isHidden = !round.events.some((event) => event.id === eventId);
    if (isHidden || outcomes.get(eventId) === 'accepted') done.push(eventId);
    else if (outcomes.has(eventId)) {
      const pauseMs = backoffMs(failures, FIRST_PAUSE_MS, MAX_EVENT_PAUSE_MS);
      failed.push([eventId, failures + 1 < MAX_ATTEMPTS ? pauseMs : null]);
    }
  }
  await tx.query(statement`
    with done as (
      delete from subscription_queue
      where subscription_id = ${id} and event_id = any(${sql.array(done, 'int8')})
    )
    update subscription_queue q
    set failures = failures + 1, failed_at = now(), due_at = now() + failed.pause_ms * interval '1 ms'
    from ${sql.unnest(failed, ['int8', 'int4'])} as failed (event_id, pause_ms)
    where subscription_id = ${id} and q.event_id = failed.event_id
  `);
}

async function logAttempts(
  tx: Queries,
  id: string,
  attempts: EventAttempt[],
  lastNumber: number,
): Promise<void> {
  const numbered = attempts.map((attempt, place) => ({
    ...attempt,
    number: lastNumber - attempts.length + place + 1,
  }));
  await tx.query(statement`
    with pruned as (
      delete from subscription_attempts
      where subscription_id = ${id} and number <= ${lastNumber - KEPT_ATTEMPTS}
    )
    insert into subscription_attempts (subscription_id, number, event_id, at, outcome, status, duration_ms)
    select ${id}, * from json_to_recordset(${JSON.stringify(numbered)}::json)
      as attempt (number bigint, event bigint, at timestamptz, outcome text, status int, "durationMs" int)
  `);
}

/** An endpoint that turns down the same event again has shown nothing new about its health. */
function isRefusedAgain({ queued }: EventRound, { event, status }: EventAttempt): boolean {
  const isRefusal = status !== null && status >= 400 && status < 500 && !BUSY.includes(status);
  return isRefusal && queued.some(({ eventId, failures }) => eventId === event && failures > 0);
}

/** With no event left to try, nothing could end the failure, and the next one would add to it. */
async function forgetFailureIfIdle(tx: Queries, id: string): Promise<void> {
  await tx.query(statement`
    update subscriptions set failed_rounds = 0, failing_since = null
    where id = ${id} and not exists (
      select from subscription_queue where subscription_id = ${id} and due_at is not null
    )
  `);
}

const settled = z.object({ attempts: z.int(), isDead: z.boolean() });

/** Ends the lease. An event of the round that has no attempt, as at a shutdown, stays due. */
export function settleRound(
  database: Database,
  round: EventRound,
  attempts: EventAttempt[],
): Promise<void> {
  const { id, failedRounds } = round.subscription;
  const hasAccepted = attempts.some(({ outcome }) => outcome === 'accepted');
  const hasFailed = !hasAccepted && attempts.some((attempt) => !isRefusedAgain(round, attempt));
  const rounds = hasAccepted ? 0 : failedRounds + Number(hasFailed);
  const earnedMs =
    rounds < ROUNDS_BEFORE_REST
      ? 0
      : backoffMs(rounds - ROUNDS_BEFORE_REST, FIRST_PAUSE_MS, MAX_REST_MS);
  const askedMs = Math.max(0, ...attempts.map(({ retryAfterMs = 0 }) => retryAfterMs));
  const restMs = attempts.length > 0 ? Math.max(earnedMs, Math.min(askedMs, MAX_REST_MS)) : 0;

  return database.transaction(async (tx) => {
    const subscription = await tx.maybeOne(sql.type(settled)`
      update subscriptions
      set leased_until = now(), resting_until = now() + ${milliseconds(restMs)},
        attempts = attempts + ${attempts.length}, failed_rounds = ${rounds},
        failing_since = case when ${rounds > 0} then coalesce(failing_since, now()) end
      where id = ${id}
      returning attempts, (failing_since < now() - ${milliseconds(DISABLED_AFTER_MS)}) is true as is_dead
    `);
    if (!subscription) return;
    await settleQueue(tx, round, attempts);
    await logAttempts(tx, id, attempts, subscription.attempts);
    const isGone = attempts.some(({ status }) => status === GONE);
    if (isGone || (hasFailed && subscription.isDead)) {
      await disableSubscriptions(tx, sql.fragment`id = ${id}`, isGone ? 'gone' : 'failing');
    } else if (rounds > 0) await forgetFailureIfIdle(tx, id);
  });
}
