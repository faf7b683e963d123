// Any checkpoint or stamp may go into a proof. Years of them would take minutes to verify, so each
// check takes a share of a few seconds, and the next `turn` takes the next share.
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { checkpointSchema } from '../../domain/proofs/checkpoint.ts';
import { CHECKPOINT_JSON } from '../../domain/proofs/read-checkpoints.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { isSignedByOneOf } from './adopt-tail.ts';
import type { Anchor } from './journal-files.ts';

const CHECKPOINTS_A_TURN = 20_000;
const STAMPS_A_TURN = 100;
const PAGE_CHECKPOINTS = 1_000;

const row = z.object({ size: z.number(), checkpoint: checkpointSchema.nullable().catch(null) });

/** How many of `rows` come before this turn's share. */
const passed = (rows: FragmentSqlToken, share: number, turn: number) => sql.fragment`(
  select ${turn}::bigint % (count(*) / ${share}::int + 1) * ${share}::int from ${rows}
)`;

async function checkCheckpoints(
  db: Queries,
  { keys }: Anchor,
  turn: number,
  stopping?: AbortSignal,
) {
  let start = sql.fragment`order by size offset ${passed(sql.fragment`checkpoints`, CHECKPOINTS_A_TURN, turn)}`;
  for (let count = 0; count < CHECKPOINTS_A_TURN; count += PAGE_CHECKPOINTS) {
    stopping?.throwIfAborted();
    const page = await db.any(sql.type(row)`
      select size, ${CHECKPOINT_JSON} as checkpoint
      from (select * from checkpoints ${start} limit ${PAGE_CHECKPOINTS}) c order by size
    `);
    const changed = page.find(
      ({ checkpoint }) => !checkpoint || !isSignedByOneOf(keys, checkpoint),
    );
    if (changed) return `The checkpoint of ${changed.size} events was changed.`;
    if (page.length < PAGE_CHECKPOINTS) break;
    start = sql.fragment`where size > ${page.at(-1)!.size} order by size`;
  }
  return null;
}

async function checkStamps(db: Queries, turn: number) {
  const stamped = sql.fragment`journal_runs r join checkpoints c using (size) where stamp is not null`;
  const stamps = await db.any(sql.type(row.extend({ stamp: z.instanceof(Buffer) }))`
    select size, ${CHECKPOINT_JSON} as checkpoint, stamp from ${stamped}
    order by r.id offset ${passed(stamped, STAMPS_A_TURN, turn)} limit ${STAMPS_A_TURN}
  `);
  for (const { size, checkpoint, stamp } of stamps) {
    const { readTimestamp } = await import('../../domain/proofs/timestamp.ts');
    if (!checkpoint || !(await readTimestamp(stamp, checkpoint))) {
      return `The time stamp of the checkpoint of ${size} events was changed.`;
    }
  }
  return null;
}

export async function checkSignatures(
  db: Queries,
  anchor: Anchor,
  turn: number,
  stopping?: AbortSignal,
): Promise<string | null> {
  return (await checkCheckpoints(db, anchor, turn, stopping)) ?? checkStamps(db, turn);
}
