import { sql } from 'slonik';
import { z } from 'zod';
import { checkpointSchema, type Checkpoint } from '../../domain/proofs/checkpoint.ts';
import {
  BEFORE_ALL_EVENTS,
  leafHashes,
  ORIGIN_OPENING,
  sha256Of,
} from '../../domain/proofs/leaf.ts';
import { CHECKPOINT_JSON } from '../../domain/proofs/read-checkpoints.ts';
import type { Queries } from '../../platform/postgres/database.ts';

const SLICE_EVENTS = 8_192;

/** A later erasure of the event's client, or of a client whose erasure took its account too. */
const IS_ERASED = sql.fragment`(
  exists (select from erasures x where x.client_id = e.client_id and x.id > e.id)
  or exists (select from erased_accounts x where x.account_id = e.account_id and x.id > e.id)
)`;

/** What a leaf's hash does not cover: the details behind its commitments, and its document. */
const HAS_SOUND_DETAILS = sql.fragment`(
  case
    when e.origin_salt is not null then e.origin = ${sha256Of(ORIGIN_OPENING)}
    when e.address is not null or e.user_agent is not null then false
    else e.origin is null or ${IS_ERASED}
  end
  and case
    when e.subject_opening is null then e.subject is null or ${IS_ERASED}
    else e.subject = ${sha256Of(sql.fragment`e.subject_opening`)} and (
      e.type <> 'document-added' or strpos(e.subject_opening, (
        select concat(
          '"name":', to_json(name), ',"size":', size_bytes, ',"sha256":"', encode(sha256, 'hex'), '"'
        )
        from documents where id = e.document_id
      )) > 0
    )
  end
)`;

const slice = z.object({
  end: checkpointSchema.nullable().catch(null),
  /** The hashes of its leaves, built anew from the events. */
  leaves: z.string(),
  hasRightCounts: z.boolean(),
  unsoundEventId: z.int().nullable(),
});

/** Each erased account with its erasure's event, as JSON. An erasure keeps those that serve others. */
export function readErasedAccounts(db: Queries): Promise<string> {
  return db.oneFirst(sql.type(z.object({ list: z.string() }))`
    select coalesce(json_agg(erased order by account_id), '[]')::text as list
    from (
      select e.account_id, max(x.id) as id
      from events x join events e using (client_id) join accounts a on a.id = e.account_id
      where x.type = 'client-erased' and num_nonnulls(a.telegram_id, a.email, a.name) = 0
      group by e.account_id
    ) erased
  `);
}

/** Reads the events of the checkpoints that follow `after`, a few thousand at a time. */
export function readSlice(
  db: Queries,
  after: Checkpoint | undefined,
  upToSize: number,
  erasedAccounts: string,
): Promise<z.output<typeof slice>> {
  const [size, lastEvent] = after ? [after.size, after.lastEvent] : [0, BEFORE_ALL_EVENTS];
  return db.one(sql.type(slice)`
    with
      erasures as materialized (select id, client_id from events where type = 'client-erased'),
      erased_accounts as materialized (
        select * from json_to_recordset(${erasedAccounts}::json) as (account_id bigint, id bigint)
      ),
      ending as (
        select * from checkpoints where size >= ${Math.min(size + SLICE_EVENTS, upToSize)}
        order by size limit 1
      ),
      batches as (
        select size, last_event_id, sealed_at,
          lag(size, 1, ${size}::bigint) over (order by size) as size_before,
          lag(last_event_id, 1, ${lastEvent}::bigint) over (order by size) as id_before
        from checkpoints where size > ${size} and size <= (select size from ending)
      )
    select
      (select ${CHECKPOINT_JSON} from ending c) as end,
      coalesce(encode(string_agg(leaves, '' order by size), 'hex'), '') as leaves,
      bool_and(count = size - size_before) is true as has_right_counts,
      min(unsound_event_id) as unsound_event_id
    from batches b, lateral (
      select count(*), ${leafHashes(sql.fragment`b.sealed_at`)} as leaves,
        min(e.id) filter (where ${HAS_SOUND_DETAILS} is not true) as unsound_event_id
      from (
        select events.*, c.origin, c.origin_salt, c.subject, c.subject_opening
        from events left join commitments c
          on c.event_id = id and c.event_id > b.id_before and c.event_id <= b.last_event_id
        where id > b.id_before and id <= b.last_event_id
      ) e
    ) sealed
  `);
}
