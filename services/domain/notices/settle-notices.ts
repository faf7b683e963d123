import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { recordEvents, type NewEvent } from '../journal/events.ts';
import type { Notice } from './lease-notices.ts';

export const OUTCOMES = ['sent', 'blocked', 'dropped', 'failed'] as const;
export type Outcome = (typeof OUTCOMES)[number];

const MAX_BACKOFF_SECONDS = 60;
/** About a week of failures at the longest pause. */
const MAX_TRIES = 10_000;
const KEEP_SETTLED_DAYS = 7;
const PRUNE_BATCH = 10_000;

const stillOwed = (notices: readonly Notice[]): FragmentSqlToken => {
  const ids = notices.map(({ id }) => id);
  return sql.fragment`id = any(${sql.array(ids, 'int8')}) and settled_at is null`;
};

/** Ends notices. Each gets its event once, even if a dispatcher outlived its lease. */
export async function settleNotices(
  database: Database,
  notices: readonly Notice[],
  outcome: Outcome,
  eventOf?: (notice: Notice) => NewEvent,
): Promise<void> {
  if (notices.length === 0) return;
  const settle = sql.type(z.object({ id: z.number() }))`
    update notices set settled_at = now(), outcome = ${outcome}
    where ${stillOwed(notices)}
    returning id
  `;
  if (!eventOf) return void (await database.query(settle));
  await database.transaction(async (tx) => {
    const settled = new Set(await tx.anyFirst(settle));
    await recordEvents(tx, notices.filter(({ id }) => settled.has(id)).map(eventOf));
  });
}

/** Gives notices back untried. */
export async function releaseNotices(
  db: Queries,
  notices: readonly Notice[],
  dueInMs: number,
): Promise<void> {
  await db.query(statement`
    update notices set due_at = now() + ${milliseconds(dueInMs)} where ${stillOwed(notices)}
  `);
}

/**
 * Puts notices off after a failure: for as long as the channel asked, or else for twice as long as
 * last time. Returns how many were given up instead.
 */
export async function postponeNotices(
  db: Queries,
  notices: readonly Notice[],
  retryAfterMs?: number,
): Promise<number> {
  const givenUp = await db.anyFirst(sql.type(z.object({ givenUp: z.boolean() }))`
    update notices set
      tries = tries + 1,
      due_at = now() + interval '1 s' * coalesce(
        ${retryAfterMs ?? null}::float8 / 1000,
        least(2 ^ least(tries, 16), ${MAX_BACKOFF_SECONDS})
      ),
      settled_at = case when tries + 1 >= ${MAX_TRIES} then now() end,
      outcome = case when tries + 1 >= ${MAX_TRIES} then 'failed' end
    where ${stillOwed(notices)}
    returning settled_at is not null as given_up
  `);
  return givenUp.filter(Boolean).length;
}

/** The journal is the record; a settled notice is kept only for a while, for troubleshooting. */
export async function pruneNotices(db: Queries, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const { rowCount } = await db.query(statement`
      delete from notices where id = any(array(
        select id from notices
        where settled_at < now() - ${KEEP_SETTLED_DAYS} * interval '1 day'
        limit ${PRUNE_BATCH}
      ))
    `);
    if (rowCount < PRUNE_BATCH) return;
  }
}
