import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import { accountOwns } from '../../access/account-rights.ts';
import { lapseLeases } from '../rules/breaks.ts';
import { beginChange } from '../rules/link-change.ts';
import { link, type Link } from '../link.ts';
import { LINK_JSON, LINK_TABLES } from './link-json.ts';

/** Parses a link and applies any lapsed lease, which the issuer may not have committed yet. */
export const currentLink = link.transform((stored): Link => {
  lapseLeases(beginChange(stored));
  return stored;
});

/** The links that meet a condition, oldest first. To change one, go through the ledger. */
export function readLinks(queries: Queries, condition: FragmentSqlToken): Promise<readonly Link[]> {
  return queries.anyFirst(sql.type(z.object({ link: currentLink }))`
    select ${LINK_JSON} as link from ${LINK_TABLES} where ${condition} order by links.id
  `);
}

/** An account's links to one document, oldest first. */
export function readOwnLinks(
  queries: Queries,
  { accountId, documentId }: Pick<Link, 'accountId' | 'documentId'>,
): Promise<readonly Link[]> {
  return readLinks(
    queries,
    sql.fragment`${accountOwns(accountId, 'links')} and links.document_id = ${documentId}`,
  );
}
