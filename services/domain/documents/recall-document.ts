import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';
import { revokeLinks } from '../links/issuing/revoke-links.ts';
import { oweRecallNotices } from '../notices/recall-news.ts';
import { findDocumentRecord, type DocumentRecord } from './document-records.ts';
import { lockDocumentsBeside } from './documents-lock.ts';

const recalledRow = z.object({
  documentId: z.string(),
  clientId: z.string(),
  supersededBy: z.string().nullable(),
});

/** Their signatures go with them. Returns how many documents had not been recalled before. */
export async function recallDocuments(
  tx: Queries,
  permit: Permit<'send'>,
  ids: readonly string[],
): Promise<number> {
  const { acting } = permit;
  // The documents go first: a link being issued holds its row, so none can slip in afterwards.
  const recalled = await tx.any(sql.type(recalledRow)`
    update documents d set recalled_at = now()
    where (id = any(${sql.array(ids, 'uuid')}) or signs = any(${sql.array(ids, 'uuid')}))
      and recalled_at is null and ${reachesDocument(permit, 'd')}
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
  await oweRecallNotices(tx, documentIds);
  return recalled.length;
}

/**
 * Recalls each document for its corrected version, in the commit that adds that version. A version
 * without a reference inherits one.
 */
export async function supersedeDocuments(
  tx: Queries,
  permit: Permit<'send'>,
  corrections: readonly { id: string; by: string }[],
): Promise<void> {
  if (corrections.length === 0) return;
  const pairs = JSON.stringify(corrections);
  await tx.query(statement`
    update documents set superseded_by = correction.by
    from json_to_recordset(${pairs}::json) as correction (id uuid, by uuid)
    where documents.id = correction.id and ${reachesDocument(permit, 'documents')}
  `);
  await tx.query(statement`
    update documents d set reference = old.reference
    from json_to_recordset(${pairs}::json) as correction (id uuid, by uuid)
    join documents old on old.id = correction.id
    where d.id = correction.by and d.reference is null and old.reference is not null
      and ${reachesDocument(permit, 'd')} and ${reachesDocument(permit, 'old')}
  `);
  const ids = corrections.map(({ id }) => id);
  await recallDocuments(tx, permit, ids);
}

/**
 * Takes a document out of the inbox and revokes its links. A second recall changes nothing, and a
 * version that the document superseded stays recalled.
 */
export function recallDocument(
  database: Database,
  asked: Permit<'send'>,
  documentId: string,
): Promise<DocumentRecord | null> {
  return commitAs(database, asked, async (tx, permit) => {
    await lockDocumentsBeside(tx, permit, documentId);
    await recallDocuments(tx, permit, [documentId]);
    return findDocumentRecord(tx, permit, documentId);
  });
}
