import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import { accountOwns } from '../../access/account-rights.ts';
import { lapseLeases } from '../rules/breaks.ts';
import { beginChange } from '../rules/link-change.ts';
import { link, type Link } from '../link.ts';
import type { Subject } from '../subject.ts';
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

/** An account's last link to a document, alone or in a bundle, or to a sending's bundle. */
export async function readLastLink(
  queries: Queries,
  order: { accountId: number } & Subject,
): Promise<Link | undefined> {
  const [rows, condition] =
    'sendingId' in order
      ? [sql.fragment`max(id) from links own`, sql.fragment`sending_id = ${order.sendingId}`]
      : [
          sql.fragment`max(link_id) from link_documents own`,
          sql.fragment`document_id = ${order.documentId}`,
        ];
  const [last] = await readLinks(
    queries,
    sql.fragment`links.id = (select ${rows} where ${condition} and ${accountOwns(order.accountId, 'own')})`,
  );
  return last;
}
