import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { checkpointSchema, hexOf, type Checkpoint } from './checkpoint.ts';

/** A row `c` of `checkpoints` as a `Checkpoint`. */
export const CHECKPOINT_JSON = sql.fragment`json_build_object(
  'branch', c.branch, 'size', c.size, 'lastEvent', c.last_event_id, 'root', encode(c.root, 'hex'),
  'at', to_char(c.sealed_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
  'key', encode(c.key, 'hex'), 'signature', encode(c.signature, 'hex')
)`;

const CURRENT_KEY = sql.fragment`(select key from checkpoints order by size desc limit 1)`;

/** The id of the last sealed event, or 0. */
export function sealedUpTo(db: Queries): Promise<number> {
  return db.oneFirst(sql.type(z.object({ id: z.int() }))`
    select coalesce(max(last_event_id), 0) as id from checkpoints
  `);
}

export function findCheckpoint(db: Queries, size: number): Promise<Checkpoint | null> {
  return db.maybeOneFirst(sql.type(z.object({ checkpoint: checkpointSchema }))`
    select ${CHECKPOINT_JSON} as checkpoint from checkpoints c where size = ${size}
  `);
}

/**
 * The checkpoint that says most about an event, or null until it is sealed: the first stamped one
 * that covers it, else the first that went to on-call, else the first under the present key.
 * It is of the present branch, or a proof would not say that the journal was restored.
 */
export function bestCheckpoint(db: Queries, eventId: number): Promise<Checkpoint | null> {
  return db.maybeOneFirst(sql.type(z.object({ checkpoint: checkpointSchema }))`
    with first as (
      select size from checkpoints
      where last_event_id >= greatest(
        ${eventId}::bigint,
        (select least(branch, last_event_id) from checkpoints order by size desc limit 1)
      )
      order by last_event_id limit 1
    )
    select ${CHECKPOINT_JSON} as checkpoint from checkpoints c
    where size = coalesce(
      (
        select size from journal_runs
        where size >= (select size from first) and (is_told or stamp is not null)
        order by stamp is null, size limit 1
      ),
      (
        select size from checkpoints
        where size >= (select size from first) and key = ${CURRENT_KEY} order by size limit 1
      )
    )
  `);
}

export function findStamp(db: Queries, { size }: Checkpoint): Promise<Buffer | null> {
  return db.maybeOneFirst(sql.type(z.object({ stamp: z.instanceof(Buffer) }))`
    select stamp from journal_runs where size = ${size} and stamp is not null limit 1
  `);
}

export const publishedKey = z.object({
  key: hexOf(32).describe('An Ed25519 public key.'),
  addedAt: z.date(),
  retiredAt: z.date().nullable().describe('When it was replaced. It signed nothing later.'),
  isCurrent: z.boolean(),
});

/** Every key that has signed this journal, oldest first. */
export function readJournalKeys(db: Queries): Promise<readonly z.output<typeof publishedKey>[]> {
  return db.any(sql.type(publishedKey)`
    select encode(key, 'hex') as key, added_at, retired_at,
      (key = ${CURRENT_KEY}) is true as is_current
    from journal_keys order by added_at
  `);
}
