import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../../platform/milliseconds.ts';
import type { Queries } from '../../../platform/postgres/database.ts';
import { LINK_JSON, LINK_TABLES } from '../storage/link-json.ts';
import { currentLink } from '../storage/read-links.ts';
import { IS_UNDELIVERED } from '../storage/undelivered.ts';
import type { LinkOrder } from './issue-link.ts';

const history = z.object({
  live: currentLink.nullable(),
  message: z.enum(['pending', 'delivered', 'lost']).nullable(),
  answered: z.boolean(),
  /** For each reissue that counts towards the limit, when it stops counting. Latest first. */
  countedUntil: z.array(z.number()),
});
export type LinkHistory = z.output<typeof history>;

/**
 * Reads what `issueLink` needs to know about the account's earlier links to the document. `live` is
 * the one that is not revoked, and `answered` says that this request has already had its link.
 */
export function readHistory(tx: Queries, order: LinkOrder): Promise<LinkHistory> {
  const { accountId, documentId, requestKey, terms } = order;
  return tx.one(sql.prepared('read_link_history', history)`
    with own as (
      select id, request_key, counted, issued_at, revoked_at,
        case
          when ${IS_UNDELIVERED} then 'lost'
          when attempt is not null then 'delivered'
          else message
        end as message
      from links
      where account_id = ${accountId} and document_id = ${documentId}
    )
    select
      (select ${LINK_JSON} from ${LINK_TABLES}
        where links.id = (select id from own where revoked_at is null)) as live,
      (select message from own where revoked_at is null) as message,
      exists (select from own where request_key = ${requestKey} and message = 'delivered') as answered,
      to_json(array(
        select ceil(date_part('epoch', issued_at) * 1000) + ${terms.reissueWindowMs}::float8 from own
        where counted
          and issued_at > clock_timestamp() - ${milliseconds(terms.reissueWindowMs)}
        order by issued_at desc
      )) as counted_until
  `);
}
