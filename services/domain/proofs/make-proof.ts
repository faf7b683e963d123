import { setTimeout as sleep } from 'node:timers/promises';
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Checkpoint } from './checkpoint.ts';
import { leafText, ORIGIN_OPENING } from './leaf.ts';
import { inclusionPath, leafHash } from './merkle.ts';
import { PROOF_FORMAT, type Proof } from './proof.ts';
import { bestCheckpoint, findCheckpoint, findStamp } from './read-checkpoints.ts';
import { readTree } from './tiles.ts';
import { documentsIn, openEvent, verifyProof } from './verify-proof.ts';

const SEALING_DEADLINE_MS = 8_000;
const POLL_MS = 100;

export type Proving =
  | { kind: 'proved'; proof: Proof }
  | { kind: 'no-events' | 'not-sealed' | 'unknown-checkpoint' | 'journal-altered' };

const leafRow = z.object({
  leaf: z.string(),
  origin: z.string().nullable(),
  subject: z.string().nullable(),
  lowestIndex: z.int(),
  highestIndex: z.int(),
});

/**
 * No row holds a leaf's index. The ids of the checkpoints on either side bound it, and fix it unless
 * an id between them was rolled back.
 */
function readLeaves(db: Queries, events: FragmentSqlToken, lastEventId: number) {
  return db.any(sql.type(leafRow)`
    select
      ${leafText(sql.fragment`own.sealed_at`)} as leaf,
      ${ORIGIN_OPENING} as origin,
      e.subject_opening as subject,
      greatest(coalesce(before.size, 0), own.size - 1 - (own.last_event_id - e.id)) as lowest_index,
      least(own.size - 1, before.size - 1 + (e.id - before.last_event_id)) as highest_index
    from (${events}) e
    cross join lateral (
      select * from checkpoints where last_event_id >= e.id order by last_event_id limit 1
    ) own
    left join lateral (
      select * from checkpoints where last_event_id < e.id order by last_event_id desc limit 1
    ) before on true
    where e.id <= ${lastEventId}
    order by e.id
  `);
}

async function awaitCheckpoint(db: Queries, eventId: number): Promise<Checkpoint | null> {
  for (const deadline = Date.now() + SEALING_DEADLINE_MS; ; await sleep(POLL_MS)) {
    const checkpoint = await bestCheckpoint(db, eventId);
    if (checkpoint || Date.now() > deadline) return checkpoint;
  }
}

/**
 * Proves `events`, a query from `proved-events.ts`, and waits for the last of them to be sealed.
 * With `size`, it proves those that the checkpoint of that size covers.
 */
export async function makeProof(
  db: Queries,
  events: FragmentSqlToken,
  size?: number,
): Promise<Proving> {
  const ids = z.object({ firstId: z.int().nullable(), lastId: z.int().nullable() });
  const { firstId, lastId } = await db.one(sql.type(ids)`
    select min(id) filter (where document_id is not null) as first_id, max(id) as last_id
    from (${events}) e
  `);
  if (firstId === null || lastId === null) return { kind: 'no-events' };
  const checkpoint = await (size ? findCheckpoint(db, size) : awaitCheckpoint(db, lastId));
  if (!checkpoint || checkpoint.lastEvent < firstId) {
    return { kind: size ? 'unknown-checkpoint' : 'not-sealed' };
  }

  const leaves = await readLeaves(db, events, checkpoint.lastEvent);
  const candidates = leaves.map(({ lowestIndex, highestIndex }) =>
    Array.from({ length: highestIndex - lowestIndex + 1 }, (_, step) => lowestIndex + step),
  );
  const tree = await readTree(db, checkpoint.size, candidates.flat());
  const entries = leaves.map(({ leaf, origin, subject, lowestIndex }, place) => {
    const hash = leafHash(leaf);
    const index = candidates[place]!.find((each) => tree(0, each) === hash) ?? lowestIndex;
    const path = inclusionPath(tree, index, checkpoint.size);
    return { index, leaf, ...(origin && { origin }), ...(subject && { subject }), path };
  });
  const stamp = await findStamp(db, checkpoint);
  const proof: Proof = {
    format: PROOF_FORMAT,
    documents: documentsIn(entries.map(openEvent)),
    checkpoint,
    ...(stamp && { timestamp: stamp.toString('base64') }),
    events: entries,
  };
  const holds = verifyProof(proof).kind === 'holds';
  return holds ? { kind: 'proved', proof } : { kind: 'journal-altered' };
}
