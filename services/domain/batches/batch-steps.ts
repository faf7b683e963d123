import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reachesBatch, reachesDocument } from '../access/reach.ts';
import { lockAllDocuments } from '../documents/documents-lock.ts';
import { recallDocuments } from '../documents/recall-document.ts';
import { recordEvents, type EventType } from '../journal/events.ts';
import { findBatch, type BatchRecord } from './batch-records.ts';

/** A step that has been taken before is `done`, and changes nothing. */
export type Step = { outcome: 'unknown' | 'not-own' } | { outcome: Decision; batch: BatchRecord };

type Decision = 'done' | 'wrong-state' | 'incomplete';
type SendPermit = Permit<'send'>;
type Decide = (tx: Queries, permit: SendPermit, batch: BatchRecord) => Promise<Decision>;

function step(database: Database, asked: SendPermit, id: string, decide: Decide): Promise<Step> {
  return commitAs(database, asked, async (tx, permit): Promise<Step> => {
    await tx.query(sql.unsafe`
      select from batches b where id = ${id} and ${reachesBatch(permit, 'b')} for no key update
    `);
    const before = await findBatch(tx, permit, id);
    if (!before?.changeable) return { outcome: before ? 'not-own' : 'unknown' };
    const outcome = await decide(tx, permit, before);
    return { outcome, batch: (await findBatch(tx, permit, id))! };
  });
}

async function changeBatch(
  tx: Queries,
  permit: SendPermit,
  change: FragmentSqlToken,
  type: EventType,
  details: { batchId: string; files: number },
): Promise<'done'> {
  await tx.query(statement`
    update batches b set ${change} where id = ${details.batchId} and ${reachesBatch(permit, 'b')}
  `);
  await recordEvents(tx, [{ type, details, ...permit.acting }]);
  return 'done';
}

/** Starts the undo window. */
export function sendBatch(
  database: Database,
  asked: SendPermit,
  id: string,
  { undoWindowMs, partial }: { undoWindowMs: number; partial: boolean },
): Promise<Step> {
  return step(database, asked, id, async (tx, permit, { state, files, planned }) => {
    if (state === 'waiting' || state === 'released') return 'done';
    if (state !== 'open') return 'wrong-state';
    if (files === 0 || (files < planned && !partial)) return 'incomplete';
    const change = sql.fragment`state = 'waiting', sent_by = ${permit.actor},
      release_at = now() + ${milliseconds(undoWindowMs)}`;
    return changeBatch(tx, permit, change, 'batch-sent', { batchId: id, files });
  });
}

/** Possible until the release. The files are deleted afterwards, by `discardLeftovers`. */
export function undoBatch(database: Database, asked: SendPermit, id: string): Promise<Step> {
  return step(database, asked, id, async (tx, permit, { state, files }) => {
    if (state === 'undone') return 'done';
    if (state !== 'open' && state !== 'waiting') return 'wrong-state';
    const change = sql.fragment`state = 'undone', ended_at = now()`;
    return changeBatch(tx, permit, change, 'batch-undone', { batchId: id, files });
  });
}

/** Documents that the batch superseded stay recalled. */
export function recallBatch(database: Database, asked: SendPermit, id: string): Promise<Step> {
  return step(database, asked, id, async (tx, permit, { state }) => {
    if (state === 'recalled') return 'done';
    if (state !== 'released') return 'wrong-state';
    await lockAllDocuments(tx);
    const ids = await tx.anyFirst(sql.type(z.object({ id: z.string() }))`
      select id from documents d where batch_id = ${id} and ${reachesDocument(permit, 'd')}
    `);
    const files = await recallDocuments(tx, permit, ids);
    const change = sql.fragment`state = 'recalled', ended_at = now()`;
    return changeBatch(tx, permit, change, 'batch-recalled', { batchId: id, files });
  });
}
