import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';

/** The incoming files that their senders have taken back. */
export function readTakenBack(database: Queries): Promise<readonly string[]> {
  return database.anyFirst(sql.type(z.object({ documentId: z.guid() }))`
    select document_id from incoming_files where removed_by = 'sender'
  `);
}

/** Removes again those that the backup still has. Their senders were told that they are deleted. */
export async function settleTakenBack(restored: Database, ids: readonly string[]): Promise<void> {
  await restored.query(statement`
    insert into events (type, actor, client_id, document_id)
    select 'file-taken-back', 'host', client_id, document_id
    from (
      select client_id, document_id from incoming_files
      where document_id = any(${sql.array(ids, 'uuid')}) and removed_by is null offset 0
    ) revived
    where remove_incoming_file(document_id, 'sender')
  `);
}
