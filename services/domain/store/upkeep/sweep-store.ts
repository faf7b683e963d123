import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import { IS_FRESHLY_RESTORED } from '../../backups/freshly-restored.ts';
import { CANARY_DOCUMENT_ID } from '../../canary/canary.ts';
import type { BlobStore } from '../blob-store.ts';
import { unlessBackingUp } from './deletion-lock.ts';

/** nginx gives up on a silent upload long before this. */
const ABANDONED_AFTER_MS = 3_600_000;
/** No commit is this late, and it leaves time to notice a wrong database before any file goes. */
const STRAY_AFTER_MS = 7 * 86_400_000;
/** A crash strands only the uploads that were about to commit. More means another database. */
const MAX_STRAYS = 20;
const IDS_PER_QUERY = 1_000;

export interface Sweep {
  abandonedWrites: number;
  removedStrays: number;
  /** Old files without a row that were left alone, because the database may be the wrong one. */
  keptStrays: number;
}

/** On the way it queues deleted documents' files, which a restore of an older backup brings back. */
async function withoutRows(database: Queries, ids: string[]): Promise<readonly string[]> {
  return database.anyFirst(sql.type(z.object({ id: z.string() }))`
    with queued as (
      insert into file_removals
      select id from documents where id = any(${sql.array(ids, 'uuid')}) and deleted_at is not null
      on conflict do nothing
    )
    select id from unnest(${sql.array(ids, 'uuid')}) as stored (id)
    where not exists (select from documents where documents.id = stored.id)
  `);
}

/**
 * Removes what crashes leave: unfinished writes, and files whose row was never committed. An empty,
 * foreign or restored database makes good files look the same, so those go only while they are few
 * and the database knows most of the others, and never soon after a restore.
 */
export async function sweepStore(
  database: Queries,
  blobs: BlobStore,
  stopping?: AbortSignal,
): Promise<Sweep> {
  const abandonedWrites = await blobs.removeAbandonedWrites(ABANDONED_AFTER_MS);
  const strays: string[] = [];
  let batch: string[] = [];
  let oldFiles = 0;
  for await (const { id, ageMs } of blobs.list()) {
    if (stopping?.aborted) return { abandonedWrites, removedStrays: 0, keptStrays: 0 };
    if (ageMs < STRAY_AFTER_MS || id === CANARY_DOCUMENT_ID) continue;
    oldFiles += 1;
    if (batch.push(id) < IDS_PER_QUERY) continue;
    strays.push(...(await withoutRows(database, batch)));
    batch = [];
  }
  strays.push(...(await withoutRows(database, batch)));

  // Asked after the listing, during which a restore may have swapped the database.
  const isRestored = await database.exists(sql.unsafe`select where ${IS_FRESHLY_RESTORED}`);
  if (isRestored || strays.length > MAX_STRAYS || strays.length * 2 >= oldFiles) {
    return { abandonedWrites, removedStrays: 0, keptStrays: strays.length };
  }
  const removed = await unlessBackingUp(database, async () => {
    for (const id of strays) await blobs.remove(id);
  });
  return { abandonedWrites, removedStrays: removed ? strays.length : 0, keptStrays: 0 };
}
