import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { revokeLinks } from '../links/revoke-links.ts';
import { findDocumentRecord, type DocumentRecord } from './document-records.ts';

const recalledRow = z.object({
  documentId: z.string(),
  clientId: z.string(),
  supersededBy: z.string().nullable(),
});

/** Returns how many of them had not been recalled before. */
export async function recallDocuments(
  tx: Queries,
  ids: readonly string[],
  acting: Acting,
): Promise<number> {
  // The documents go first: a link being issued holds its row, so none can slip in afterwards.
  const recalled = await tx.any(sql.type(recalledRow)`
    update documents set recalled_at = now()
    where id = any(${sql.array(ids, 'uuid')}) and client_id is not null and recalled_at is null
    returning id as document_id, client_id, superseded_by
  `);
  if (recalled.length === 0) return 0;
  await recordEvents(
    tx,
    recalled.map(({ supersededBy, ...facts }) => ({
      type: 'recalled',
      ...facts,
      ...(supersededBy && { reason: 'superseded', details: { supersededBy } }),
      ...acting,
    })),
  );
  const documentIds = recalled.map(({ documentId }) => documentId);
  await revokeLinks(tx, { documentIds }, { reason: 'recalled', ...acting });
  return recalled.length;
}

/** Recalls each document for its corrected version, in the commit that adds that version. */
export async function supersedeDocuments(
  tx: Queries,
  corrections: readonly { id: string; by: string }[],
  acting: Acting,
): Promise<void> {
  if (corrections.length === 0) return;
  await tx.query(statement`
    update documents set superseded_by = correction.by
    from json_to_recordset(${JSON.stringify(corrections)}::json) as correction (id uuid, by uuid)
    where documents.id = correction.id
  `);
  const ids = corrections.map(({ id }) => id);
  await recallDocuments(tx, ids, acting);
}

/** Those of the documents that are corrected versions of others. */
export async function findCorrections(db: Queries, ids: readonly string[]): Promise<Set<string>> {
  return new Set(
    await db.anyFirst(sql.type(z.object({ id: z.string() }))`
      select superseded_by as id from documents where superseded_by = any(${sql.array(ids, 'uuid')})
    `),
  );
}

/** Takes a document out of the inbox and revokes its links. A second recall changes nothing. */
export function recallDocument(
  database: Database,
  documentId: string,
  acting: Acting,
): Promise<DocumentRecord | null> {
  return database.transaction(async (tx) => {
    await recallDocuments(tx, [documentId], acting);
    return findDocumentRecord(tx, documentId);
  });
}
