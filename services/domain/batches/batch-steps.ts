import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres.ts';
import { recallDocuments } from '../documents/recall-document.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { findBatch, type BatchRecord } from './batch-records.ts';

/** A step that has been taken before is `done`, and changes nothing. */
export type Step =
  { outcome: 'unknown' } | { outcome: 'done' | 'wrong-state' | 'incomplete'; batch: BatchRecord };

type Decide = (tx: Queries, batch: BatchRecord) => Promise<'done' | 'wrong-state' | 'incomplete'>;

function step(database: Database, id: string, decide: Decide): Promise<Step> {
  return database.transaction(async (tx) => {
    await tx.query(sql.unsafe`select from batches where id = ${id} for no key update`);
    const before = await findBatch(tx, id);
    if (!before) return { outcome: 'unknown' };
    const outcome = await decide(tx, before);
    return { outcome, batch: (await findBatch(tx, id))! };
  });
}

/** Starts the undo window. */
export function sendBatch(
  database: Database,
  id: string,
  { undoWindowMs, partial }: { undoWindowMs: number; partial: boolean },
  acting: Acting,
): Promise<Step> {
  return step(database, id, async (tx, { state, files, planned }) => {
    if (state === 'waiting' || state === 'released') return 'done';
    if (state !== 'open') return 'wrong-state';
    if (files === 0 || (files < planned && !partial)) return 'incomplete';
    await tx.query(statement`
      update batches
      set state = 'waiting', sent_by = ${acting.actor},
        release_at = now() + ${milliseconds(undoWindowMs)}
      where id = ${id}
    `);
    await recordEvents(tx, [{ type: 'batch-sent', details: { batchId: id, files }, ...acting }]);
    return 'done';
  });
}

/** Possible until the release. The files are deleted afterwards, by `discardLeftovers`. */
export function undoBatch(database: Database, id: string, acting: Acting): Promise<Step> {
  return step(database, id, async (tx, { state, files }) => {
    if (state === 'undone') return 'done';
    if (state !== 'open' && state !== 'waiting') return 'wrong-state';
    await tx.query(
      statement`update batches set state = 'undone', ended_at = now() where id = ${id}`,
    );
    await recordEvents(tx, [{ type: 'batch-undone', details: { batchId: id, files }, ...acting }]);
    return 'done';
  });
}

/** Documents that the batch superseded stay recalled. */
export function recallBatch(database: Database, id: string, acting: Acting): Promise<Step> {
  return step(database, id, async (tx, { state }) => {
    if (state === 'recalled') return 'done';
    if (state !== 'released') return 'wrong-state';
    const ids = await tx.anyFirst(sql.type(z.object({ id: z.string() }))`
      select id from documents where batch_id = ${id}
    `);
    const files = await recallDocuments(tx, ids, acting);
    await tx.query(statement`
      update batches set state = 'recalled', ended_at = now() where id = ${id}
    `);
    await recordEvents(tx, [
      { type: 'batch-recalled', details: { batchId: id, files }, ...acting },
    ]);
    return 'done';
  });
}
