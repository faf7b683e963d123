import { sql } from 'slonik';
import { statement, type Database } from '../../platform/postgres/database.ts';
import { recordEvents } from '../journal/events.ts';
import { MAY_CONFIRM, readProspect, type Prospect } from './issuing/prospect.ts';
import { eventOf, type Link } from './link.ts';
import { readOwnLinks } from './storage/read-links.ts';

export type Confirmation =
  | { kind: 'confirmed'; link: Link }
  /** The account has no spent link to the document, so the tap is a mistake or a forgery. */
  | { kind: 'not-spent' }
  /** The document was recalled or corrected, or the account has lost its right. */
  | { kind: 'too-late'; prospect: Prospect };

/** Records the client's tap on "I received it". A second tap changes nothing. */
export function confirmReceipt(
  database: Database,
  { accountId, documentId }: { accountId: number; documentId: string },
): Promise<Confirmation> {
  return database.transaction(async (tx): Promise<Confirmation> => {
    // Called only for its row locks, which make a concurrent recall or unbinding wait for this
    // commit.
    await tx.query(sql.unsafe`select hold_right(${accountId}, ${documentId})`);
    const links = await readOwnLinks(tx, { accountId, documentId });
    if (links.length === 0) return { kind: 'not-spent' };
    const prospect = await readProspect(tx, { accountId, documentId });
    if (!MAY_CONFIRM[prospect.kind]) return { kind: 'too-late', prospect };
    const link = links.findLast(({ state }) => state === 'spent');
    if (!link) {
      return prospect.kind === 'deleted' ? { kind: 'too-late', prospect } : { kind: 'not-spent' };
    }
    const { rowCount } = await tx.query(statement`
      insert into confirmations (document_id, account_id) values (${documentId}, ${accountId})
      on conflict do nothing
    `);
    if (rowCount > 0) await recordEvents(tx, [eventOf(link, { type: 'confirmed' })]);
    return { kind: 'confirmed', link };
  });
}
