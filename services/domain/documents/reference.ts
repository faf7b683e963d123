import { sql, type FragmentSqlToken } from 'slonik';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';
import { plainName } from '../plain-name.ts';
import { DocumentRefusedError } from './document-refusal.ts';

export const documentReference = plainName.max(200, 'is longer than 200 characters');

/** A condition on a row `d` of `documents`, whatever the letter case. It is in the form of `documents_by_reference`. */
export const hasReferenceLike = (text: string): FragmentSqlToken =>
  sql.fragment`lower(d.reference collate "und-x-icu") = lower(${text}::text collate "und-x-icu")`;

/**
 * For a repeated upload. Its sender counts on finding the document by this reference, so another
 * one is a refusal: `DocumentRefusedError`.
 */
export async function requireReference(
  tx: Queries,
  sender: Principal,
  id: string,
  reference: string,
): Promise<void> {
  const { rowCount } = await tx.query(statement`
    update documents d set reference = ${reference}
    where id = ${id} and coalesce(reference = ${reference}, true) and ${reachesDocument(sender, 'd')}
  `);
  if (rowCount === 0) throw new DocumentRefusedError('other-reference', id);
}
