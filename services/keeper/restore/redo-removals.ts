import { sql } from 'slonik';
import { z } from 'zod';
import { HOST, permitFor } from '../../domain/access/principal.ts';
import type { Removal } from '../../domain/backups/pause.ts';
import { readRemainingSteps } from '../../domain/backups/remaining-steps.ts';
import { eraseClient } from '../../domain/client-data/erase-client.ts';
import { unbindAccount } from '../../domain/directory/unbind.ts';
import { recallDocuments } from '../../domain/documents/recall-document.ts';
import { deleteIncoming } from '../../domain/incoming/settle-incoming.ts';
import type { Database } from '../../platform/postgres/database.ts';

/**
 * Redoes the erasures, unbindings, recalls and deletions on the pause's list, as the host and by the ordinary
 * writes, so each is journalled. Returns how many there were.
 */
export async function redoRemovals(restored: Database): Promise<number> {
  // Read anew for each type: an erasure leaves nothing of its client to unbind or recall.
  const remaining = async (wanted: Removal['type']) =>
    (await readRemainingSteps(restored, HOST)).filter(({ type }) => type === wanted);

  const erasures = await remaining('client-erased');
  for (const { id } of erasures) await eraseClient(restored, permitFor(HOST, 'client-data'), id);

  const unbindings = await remaining('unbound');
  for (const { id, client } of unbindings) {
    const clientId = await restored.oneFirst(sql.type(z.object({ id: z.guid() }))`
      select id from clients where code = ${client}
    `);
    await unbindAccount(restored, permitFor(HOST, 'invite'), { clientId, account: Number(id) });
  }

  const documentIds = (await remaining('recalled')).map(({ id }) => id);
  await restored.transaction((tx) => recallDocuments(tx, permitFor(HOST, 'send'), documentIds));
  const files = await remaining('file-deleted');
  for (const { id } of files) await deleteIncoming(restored, permitFor(HOST, 'receive'), id);
  return erasures.length + unbindings.length + documentIds.length + files.length;
}
