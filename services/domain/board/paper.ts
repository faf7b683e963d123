// The mark is an event of each document, so a document that joins the sending later has none.
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';
import { holdClientOfSending } from '../reminders/hold-client.ts';
import { IS_OUTSTANDING } from './refresh-board.ts';

/** Gives how many documents met the condition, or null if the sending is gone or out of reach. */
function journalEach(
  database: Database,
  asked: Permit<'follow-up'>,
  sendingId: string,
  type: 'paper-marked' | 'paper-unmarked',
  condition: FragmentSqlToken,
): Promise<number | null> {
  return commitAs(database, asked, async (tx, permit) => {
    const clientId = await holdClientOfSending(tx, permit, sendingId);
    if (!clientId) return null;
    const ids = await tx.anyFirst(sql.type(z.object({ documentId: z.string() }))`
      select document_id from document_stages b
      where sending_id = ${sendingId} and ${reaches(permit, 'b.client_id')} and ${condition}
    `);
    await recordEvents(
      tx,
      ids.map((documentId) => ({ type, clientId, documentId, ...permit.acting })),
    );
    return ids.length;
  });
}

/** Marks what is outstanding. `addedUntil` leaves out what came after staff looked at the sending. */
export function markOnPaper(
  database: Database,
  asked: Permit<'follow-up'>,
  sendingId: string,
  addedUntil = 'infinity',
): Promise<number | null> {
  const wasSeen = sql.fragment`date_trunc('milliseconds', b.created_at) <= ${addedUntil}::timestamptz`;
  const condition = sql.fragment`${IS_OUTSTANDING} and ${wasSeen}`;
  return journalEach(database, asked, sendingId, 'paper-marked', condition);
}

export function unmarkOnPaper(
  database: Database,
  asked: Permit<'follow-up'>,
  sendingId: string,
): Promise<number | null> {
  return journalEach(database, asked, sendingId, 'paper-unmarked', sql.fragment`b.stage = 'paper'`);
}
