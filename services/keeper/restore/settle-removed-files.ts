import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';

const removedFile = z.object({ documentId: z.guid(), removedBy: z.string() });
type RemovedFile = z.output<typeof removedFile>;

/** The incoming files that their senders have taken back, or staff have deleted. */
export function readRemovedFiles(database: Queries): Promise<readonly RemovedFile[]> {
  return database.any(sql.type(removedFile)`
    select document_id, removed_by from incoming_files where removed_by is not null
  `);
}

/** Removes again those that the backup still has. */
export async function settleRemovedFiles(
  restored: Database,
  latest: readonly RemovedFile[],
): Promise<void> {
  await restored.query(statement`
    insert into events (type, actor, client_id, document_id)
    select case "removedBy" when 'sender' then 'file-taken-back' else 'file-deleted' end, 'host', client_id, document_id
    from (
      select * from json_to_recordset(${JSON.stringify(latest)}::json) as latest ("documentId" uuid, "removedBy" text)
      join incoming_files on document_id = "documentId" and removed_by is null offset 0
    ) revived
    where remove_incoming_file(document_id, "removedBy")
  `);
}
