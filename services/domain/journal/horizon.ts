// An event gets its id when it is inserted, and becomes visible when it commits, so event 7 can
// appear after event 8. Whoever follows the journal by id must not pass an id that may yet appear.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';

const PATIENCE_MS = 1_000;

const sighting = z.object({ lastId: z.number(), writers: z.array(z.string()) });

/**
 * An insert locks the table before it takes an id, and keeps the lock until its transaction has
 * ended. The locks are read after the statement's snapshot, so each unfinished event below `lastId`
 * belongs to one of `writers`.
 */
function sight(db: Queries): Promise<z.output<typeof sighting>> {
  return db.one(sql.prepared('sight_journal', sighting)`
    select
      (select coalesce(max(id), 0) from events) as last_id,
      array(
        select virtualtransaction from pg_locks
        where relation = 'events'::regclass and mode = 'RowExclusiveLock' and granted
          and database = (select oid from pg_database where datname = current_database())
          and pid is distinct from pg_backend_pid()
      ) as writers
  `);
}

/** A missing id is either rolled back or still to come, and nothing tells which. */
function lastBeforeGap(db: Queries, passedId: number): Promise<number> {
  return db.oneFirst(sql.type(z.object({ id: z.number() }))`
    with passed (id) as (select ${passedId}::bigint)
    select coalesce(
      (select id from passed where not exists (select from events where id = passed.id + 1)),
      (
        select e.id from events e
        where e.id > (select id from passed) and not exists (select from events where id = e.id + 1)
        order by e.id limit 1
      )
    ) as id
  `);
}

/**
 * The journal's horizon: an id at or below which no event can still commit. It normally covers every
 * event that was committed before the call. While a long transaction writes events it may be lower,
 * even than an earlier answer. It then counts on from `passedId`, up to which the caller has read.
 */
export async function settledUpTo(db: Queries, passedId = 0): Promise<number> {
  const deadline = Date.now() + PATIENCE_MS;
  const first = await sight(db);
  let awaited = first.writers;
  for (let pauseMs = 2; awaited.length > 0; pauseMs = Math.min(2 * pauseMs, 100)) {
    if (Date.now() > deadline) return Math.min(first.lastId, await lastBeforeGap(db, passedId));
    await sleep(pauseMs);
    const { writers } = await sight(db);
    awaited = awaited.filter((writer) => writers.includes(writer));
  }
  return first.lastId;
}
