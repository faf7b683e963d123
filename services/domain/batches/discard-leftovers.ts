import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement } from '../../platform/postgres/database.ts';
import type { Intake } from '../documents/add-document.ts';
import { unlessBackingUp } from '../store/upkeep/deletion-lock.ts';

const FILES_AT_ONCE = 100;

/**
 * Undoes abandoned batches, and deletes the files that will never be documents. Nothing reads such
 * a file, so it goes before its row, and a crash leaves no stray.
 */
export async function discardLeftovers(
  { database, store }: Intake,
  abandonAfterMs: number,
  stopping: AbortSignal,
): Promise<void> {
  await database.query(statement`
    update batches set state = 'undone', ended_at = now()
    where state = 'open' and created_at < now() - ${milliseconds(abandonAfterMs)}
  `);
  await database.query(statement`
    delete from batch_words using batches b where b.id = batch_id and b.state not in ('open', 'waiting')
  `);
  const leftover = z.object({ batchId: z.string(), number: z.number(), id: z.string().nullable() });
  while (!stopping.aborted) {
    const files = await database.any(sql.type(leftover)`
      select f.batch_id, f.number, f.document_id as id
      from batch_files f join batches b on b.id = f.batch_id
      where b.state not in ('open', 'waiting')
      limit ${FILES_AT_ONCE}
    `);
    if (files.length === 0) return;
    const removed = await unlessBackingUp(database, async () => {
      for (const { id } of files) if (id) await store.remove(id);
    });
    if (!removed) return;
    const places = files.map(({ batchId, number }) => [batchId, number]);
    await database.query(statement`
      delete from batch_files
      where (batch_id, number) in (select * from ${sql.unnest(places, ['uuid', 'int4'])})
    `);
  }
}
