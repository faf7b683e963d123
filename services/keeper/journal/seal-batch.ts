import { sql } from 'slonik';
import { z } from 'zod';
import {
  BEFORE_ALL_EVENTS,
  leafHashes,
  ORIGIN_OPENING,
  sha256Of,
} from '../../domain/proofs/leaf.ts';
import { append, rootOf } from '../../domain/proofs/merkle.ts';
import { tilePieces } from '../../domain/proofs/tiles.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import type { Head } from './adopt-tail.ts';
import { earliestTrueTime } from './back-dating.ts';
import type { Signer } from './signer.ts';

const MAX_BATCH_EVENTS = 8_192;

/** What an event's ids stand for, as it is at the sealing. It is stored, as it may change later. */
const SUBJECT_OPENING = sql.fragment`case
  when e.type = 'document-added' then (
    select row_to_json(subject)::text from (
      select gen_random_uuid() as salt, d.name, d.size_bytes as size,
        encode(d.sha256, 'hex') as sha256, c.code as "clientCode", c.name as "clientName"
      from documents d join clients c on c.id = d.client_id where d.id = e.document_id
    ) subject
  )
  when e.type = 'bound' and exists (select from clients where id = e.client_id) then (
    select row_to_json(subject)::text from (
      select gen_random_uuid() as salt, channel, name, telegram_id as "telegramId", username, email
      from accounts where id = e.account_id
    ) subject
  )
end`;

const batchRow = z.object({
  lastEvent: z.int().nullable(),
  leaves: z.string().nullable(),
  backDatedId: z.int().nullable(),
});

/** Seals the next events up to the horizon, if there are any. The transaction holds `SEAL_LOCK`. */
export async function sealBatch(
  tx: Queries,
  signer: Signer,
  head: Head,
  horizon: number,
): Promise<Head | undefined> {
  const at = new Date().toISOString();
  const { lastEvent, leaves, backDatedId } = await tx.one(sql.type(batchRow)`
    with
      batch as materialized (
        select e.*, ${sha256Of(ORIGIN_OPENING)} as origin,
          ${sha256Of(sql.fragment`subject_opening`)} as subject
        from (
          select e.*, ${SUBJECT_OPENING} as subject_opening,
            case when address is not null or user_agent is not null then gen_random_uuid() end
              as origin_salt
          from events e
          where id > ${head.checkpoint?.lastEvent ?? BEFORE_ALL_EVENTS} and id <= ${horizon}
          order by id limit ${MAX_BATCH_EVENTS}
        ) e
      ),
      kept as (
        insert into commitments (event_id, origin, origin_salt, subject, subject_opening)
        select id, origin, origin_salt, subject, subject_opening from batch
        where origin is not null or subject is not null
      )
    select max(id) as last_event, encode(${leafHashes(sql.fragment`${at}::timestamptz`)}, 'hex') as leaves,
      min(id) filter (where at < ${earliestTrueTime(head)}::timestamptz) as back_dated_id
    from batch e
  `);
  if (lastEvent === null || leaves === null) return undefined;

  const { frontier, added } = append(head.frontier, leaves);
  const { branch } = head;
  const { size } = frontier;
  const checkpoint = signer.sign({ branch, size, lastEvent, root: rootOf(frontier), at });
  await tx.query(statement`
    with tiled as (
      insert into journal_tiles (level, number, hashes)
      select level, number, hashes from ${tilePieces(head.frontier.size, added)}
      on conflict (level, number) do update set hashes = journal_tiles.hashes || excluded.hashes
    )
    insert into checkpoints (last_event_id, size, branch, sealed_at, root, key, signature)
    values (
      ${lastEvent}, ${size}, ${branch}, ${at}, decode(${checkpoint.root}, 'hex'),
      decode(${checkpoint.key}, 'hex'), decode(${checkpoint.signature}, 'hex')
    )
  `);
  const backDated =
    backDatedId === null ? head.backDated : { eventId: backDatedId, foundAtMs: Date.now() };
  return { ...head, checkpoint, frontier, backDated };
}
