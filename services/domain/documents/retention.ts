import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import { isKindThat } from '../access/document-kinds.ts';
import { IS_PAUSED } from '../backups/pause.ts';
import { recordEvents } from '../journal/events.ts';
import { revokeLinks } from '../links/issuing/revoke-links.ts';
import { unlessBackingUp } from '../store/upkeep/deletion-lock.ts';
import type { Intake } from './add-document.ts';

const AT_ONCE = 200;

const deletedRow = z.object({ documentId: z.string(), clientId: z.string() });

/**
 * Drops the keys of documents older than the policy allows, and queues their files for removal.
 * It waits out the pause after a restore, which may have been made to mend a wrong policy.
 */
export async function applyRetention(
  database: Database,
  keepForMs: number,
  stopping: AbortSignal,
): Promise<void> {
  for (let count = AT_ONCE; count === AT_ONCE && !stopping.aborted;) {
    count = await database.transaction(async (tx) => {
      const deleted = await tx.any(sql.type(deletedRow)`
        update documents
        set deleted_at = now(), recalled_at = coalesce(recalled_at, now()), wrapped_key = ''
        where id = any(array(
          select id from documents
          where deleted_at is null and ${isKindThat('kept')} and not ${IS_PAUSED}
            and created_at < now() - ${milliseconds(keepForMs)}
          order by created_at
          limit ${AT_ONCE}
          for no key update skip locked
        ))
        returning id as document_id, client_id
      `);
      if (deleted.length === 0) return 0;
      const documentIds = deleted.map(({ documentId }) => documentId);
      await tx.query(statement`
        insert into file_removals select unnest(${sql.array(documentIds, 'uuid')})
        on conflict do nothing
      `);
      await recordEvents(
        tx,
        deleted.map((facts) => ({ type: 'file-deleted', reason: 'retention', ...facts })),
      );
      await revokeLinks(tx, { documentIds }, { reason: 'retention' });
      return deleted.length;
    });
  }
}

/** Removes the files that retention and erasure have queued. During a backup they wait. */
export async function removeQueuedFiles(
  { database, store }: Intake,
  stopping: AbortSignal,
): Promise<void> {
  while (!stopping.aborted) {
    const ids = await database.anyFirst(sql.type(z.object({ documentId: z.string() }))`
      select document_id from file_removals limit ${AT_ONCE}
    `);
    if (ids.length === 0) return;
    const removed = await unlessBackingUp(database, async () => {
      for (const id of ids) await store.remove(id);
    });
    if (!removed) return;
    await database.query(statement`
      delete from file_removals where document_id = any(${sql.array(ids, 'uuid')})
    `);
  }
}
