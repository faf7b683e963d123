import { sql } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import { recordEvents } from '../journal/events.ts';
import { holdRights } from './issuing/hold-rights.ts';
import { MAY_CONFIRM, prospect, type Prospect } from './issuing/prospect.ts';
import { eventOf, type Link } from './link.ts';
import { readLinks } from './storage/read-links.ts';
import { isInSubject, type Subject } from './subject.ts';

export type Confirmation =
  /** `link` is the newest of the spent links by which the documents went. */
  | { kind: 'confirmed'; link: Link }
  /** The account has no spent link to the document, so the tap is a mistake or a forgery. */
  | { kind: 'not-spent' }
  /** The document was recalled or corrected, or the account has lost its right. */
  | { kind: 'too-late'; prospect: Prospect };

/** A document to which the account has had a link. `linkId` is the last that it spent. */
const linked = z.object({ documentId: z.string(), linkId: z.number().nullable(), prospect });

/**
 * Records the client's tap on "I received it". For a sending it covers each document that went to
 * the account, alone or in a bundle, and has not been withdrawn. A second tap changes nothing.
 */
export function confirmReceipt(
  database: Database,
  order: { accountId: number } & Subject,
): Promise<Confirmation> {
  const { accountId } = order;
  return database.transaction(async (tx): Promise<Confirmation> => {
    await holdRights(tx, order);
    const documents = await tx.any(sql.type(linked)`
      select d.id as document_id, max(links.id) filter (where state = 'spent') as link_id,
        link_prospect(${accountId}, d.id) as prospect
      from documents d
      join link_documents part on part.document_id = d.id and ${accountOwns(accountId, 'part')}
      join links on links.id = part.link_id
      where ${isInSubject(order)}
      group by d.id order by d.id
    `);
    const received = documents.filter((each) => each.linkId && MAY_CONFIRM[each.prospect.kind]);
    if (received.length === 0) {
      const standing = ['open', 'limit', 'paused'];
      const isLate = documents.every((each) => !standing.includes(each.prospect.kind));
      const [first] = documents;
      return first && isLate
        ? { kind: 'too-late', prospect: first.prospect }
        : { kind: 'not-spent' };
    }

    const linkIds = new Map(received.map(({ documentId, linkId }) => [documentId, linkId!]));
    const links = await readLinks(
      tx,
      sql.fragment`links.id = any(${sql.array([...linkIds.values()], 'int8')})`,
    );
    const added = await tx.anyFirst(sql.type(z.object({ documentId: z.string() }))`
      insert into confirmations (document_id, account_id)
      select unnest(${sql.array([...linkIds.keys()], 'uuid')}), ${accountId}
      on conflict do nothing
      returning document_id
    `);
    const events = added.map((documentId) => {
      const link = links.find(({ id }) => id === linkIds.get(documentId))!;
      return eventOf(link, { type: 'confirmed', documentId });
    });
    await recordEvents(tx, events);
    return { kind: 'confirmed', link: links.at(-1)! };
  });
}
