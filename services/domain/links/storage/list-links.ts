import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import type { Principal } from '../../access/principal.ts';
import { reachesDocument } from '../../access/reach.ts';
import { stateOf, type Link, type LinkState } from '../link.ts';
import { LINK_JSON, LINK_TABLES } from './link-json.ts';
import { currentLink } from './read-links.ts';
import { IS_UNDELIVERED } from './undelivered.ts';

const row = z.object({
  link: currentLink,
  /** The account's number; null once the account is erased. */
  account: z.number().nullable(),
  previous: z.number().nullable(),
  issuedAt: z.date(),
  expiresAt: z.date(),
  sentAt: z.date().nullable(),
  revokedAt: z.date().nullable(),
  undelivered: z.boolean(),
});
export type ListedLink = Omit<z.output<typeof row>, 'link'> &
  Pick<Link, 'id' | 'returns'> & { state: LinkState; bundled: number | null };

/** A document's links, alone or in a bundle, oldest first. */
export async function listLinks(
  queries: Queries,
  reader: Principal,
  documentId: string,
): Promise<ListedLink[]> {
  const rows = await queries.any(sql.type(row)`
    select ${LINK_JSON} as link, accounts.number as account, part.previous_id as previous,
      links.issued_at, links.expires_at, links.sent_at, links.revoked_at,
      ${IS_UNDELIVERED} as undelivered
    from ${LINK_TABLES}
    join link_documents part on part.link_id = links.id
    where part.document_id = ${documentId} and ${reachesDocument(reader, 'documents')}
    order by links.id
  `);
  return rows.map(({ link, ...rest }) => ({
    id: link.id,
    state: stateOf(link),
    returns: link.returns,
    bundled: link.bundle?.entries.length ?? null,
    ...rest,
  }));
}
