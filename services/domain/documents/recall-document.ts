import { sql } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { revokeLinks } from '../links/revoke-links.ts';
import { findDocumentRecord, type DocumentRecord } from './document-records.ts';

/** Takes a document out of the inbox and revokes its links. A second recall changes nothing. */
export function recallDocument(
  database: Database,
  documentId: string,
  acting: Acting,
): Promise<DocumentRecord | null> {
  return database.transaction(async (tx) => {
    // The document goes first: a link being issued holds its row, so none can slip in afterwards.
    const clientId = await tx.maybeOneFirst(sql.type(z.object({ clientId: z.guid() }))`
      update documents set recalled_at = now()
      where id = ${documentId} and client_id is not null and recalled_at is null
      returning client_id
    `);
    if (clientId !== null) {
      await recordEvents(tx, [{ type: 'recalled', clientId, documentId, ...acting }]);
      await revokeLinks(tx, { documentIds: [documentId] }, { reason: 'recalled', ...acting });
    }
    return findDocumentRecord(tx, documentId);
  });
}
