import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import { unsizedArray } from '../../../platform/postgres/unsized-array.ts';
import type { Principal } from '../../access/principal.ts';
import { reachesDocument } from '../../access/reach.ts';
import { accountIdentity, IDENTITY_COLUMNS } from '../../directory/account-identity.ts';
import { prospect } from '../issuing/prospect.ts';
import { link } from '../link.ts';
import { LINK_JSON, LINK_TABLES } from './link-json.ts';

const linkReport = z.object({
  link,
  prospect,
  confirmed: z.boolean(),
  messageId: z.number().nullable(),
  /**
   * The state that the link's message shows, if it was edited. See ../../notices/link-reviews.ts.
   */
  shown: z.string().nullable(),
});
/** What the bot needs to bring a link's message up to date. */
export type LinkReport = z.output<typeof linkReport>;

export function readLinkReports(
  queries: Queries,
  linkIds: readonly number[],
): Promise<readonly LinkReport[]> {
  return queries.any(sql.prepared('read_link_reports', linkReport)`
    select ${LINK_JSON} as link, links.message_id, links.shown,
      case
        when links.sending_id is null then link_prospect(links.account_id, links.document_id)
        else bundle_prospect(links.account_id, links.sending_id)
      end as prospect,
      (
        -- A document that was withdrawn from a bundle can no longer be confirmed.
        select bool_or(is_confirmed) and bool_and(is_confirmed or not exists (
          select from rights where account_id = links.account_id and document_id = part.document_id
        ))
        from link_documents part, lateral (
          select exists (
            select from confirmations
            where document_id = part.document_id and account_id = part.account_id
          ) as is_confirmed
        ) confirmation
        where part.link_id = links.id
      ) as confirmed
    from ${LINK_TABLES}
    where links.id = any(${unsizedArray(linkIds, 'int8')})
  `);
}

const stuckAccount = accountIdentity.extend({
  documentName: z.string(),
  clientName: z.string(),
  clientCode: z.string(),
});
export type StuckAccount = z.output<typeof stuckAccount>;

/** The names for the notice that tells staff that an account has hit the reissue limit. */
export function readStuckAccount(
  queries: Queries,
  reader: Principal,
  ids: { accountId: number | null; documentId: string | null },
): Promise<StuckAccount | null> {
  return queries.maybeOne(sql.type(stuckAccount)`
    select ${IDENTITY_COLUMNS}, documents.name as document_name,
      clients.name as client_name, clients.code as client_code
    from accounts a, documents join clients on clients.id = documents.client_id
    where a.id = ${ids.accountId} and a.number is not null and documents.id = ${ids.documentId}
      and ${reachesDocument(reader, 'documents')}
  `);
}
