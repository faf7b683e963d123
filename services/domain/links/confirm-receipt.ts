import { sql } from 'slonik';
import { statement, type Database } from '../../platform/postgres/database.ts';
import { recordEvents } from '../journal/events.ts';
import { eventOf, type Link } from './link.ts';
import { readLinks } from './storage/read-links.ts';

export type Confirmation =
  | { kind: 'confirmed'; link: Link }
  /** The account has no spent link to the document, so the tap is a mistake or a forgery. */
  | { kind: 'not-spent' };

/** Records the client's tap on "I received it". A second tap changes nothing. */
export function confirmReceipt(
  database: Database,
  { accountId, documentId }: { accountId: number; documentId: string },
): Promise<Confirmation> {
  return database.transaction(async (tx): Promise<Confirmation> => {
    const spent = await readLinks(
      tx,
      sql.fragment`
        links.account_id = ${accountId} and links.document_id = ${documentId} and links.state = 'spent'
      `,
    );
    const link = spent.at(-1);
    if (!link) return { kind: 'not-spent' };
    const { rowCount } = await tx.query(statement`
      insert into confirmations (document_id, account_id) values (${documentId}, ${accountId})
      on conflict do nothing
    `);
    if (rowCount > 0) await recordEvents(tx, [eventOf(link, { type: 'confirmed' })]);
    return { kind: 'confirmed', link };
  });
}
