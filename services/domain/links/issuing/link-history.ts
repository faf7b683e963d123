import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../../platform/milliseconds.ts';
import type { Queries } from '../../../platform/postgres/database.ts';
import { unsizedArray } from '../../../platform/postgres/unsized-array.ts';
import { LINK_JSON, LINK_TABLES } from '../storage/link-json.ts';
import { currentLink } from '../storage/read-links.ts';
import { IS_UNDELIVERED } from '../storage/undelivered.ts';
import type { LinkOrder } from './issue-link.ts';

const documentHistory = z.object({
  documentId: z.string(),
  /**
   * The link that a new one would follow: the document's newest, unless the office ended it. It may
   * be a bundle's that is revoked already, because a link to another of its documents replaced it.
   */
  previousId: z.number().nullable(),
  message: z.enum(['pending', 'delivered', 'lost']).nullable(),
  /** For each reissue that counts towards the limit, when it stops counting. Latest first. */
  countedUntil: z.array(z.number()),
});
export type DocumentHistory = z.output<typeof documentHistory>;

const history = z.object({
  documents: z.array(documentHistory),
  /** The links that `documents` name, oldest first. */
  previous: z.array(currentLink),
  /** Whether this request has already had its link. */
  answered: z.boolean(),
});
export type LinkHistory = z.output<typeof history>;

/** Reads what `issueLink` needs to know about the account's earlier links to these documents. */
export function readHistory(
  tx: Queries,
  { accountId, requestKey, terms }: LinkOrder,
  documentIds: readonly string[],
): Promise<LinkHistory> {
  return tx.one(sql.prepared('read_link_history', history)`
    with own as (
      select part.document_id, part.counted, links.*
      from link_documents part, lateral (
        select id, request_key, issued_at, revoked_reason,
          case
            when ${IS_UNDELIVERED} then 'lost'
            when attempt is not null then 'delivered'
            else message
          end as message
        from links where id = part.link_id offset 0
      ) links
      where part.account_id = ${accountId}
        and part.document_id = any(${unsizedArray(documentIds, 'uuid')})
    ),
    newest as (
      select * from (select distinct on (document_id) * from own order by document_id, id desc) last
      where coalesce(revoked_reason, 'reissued') = 'reissued'
    ),
    counting as (
      select document_id, array_agg(
        ceil(date_part('epoch', issued_at) * 1000) + ${terms.reissueWindowMs}::float8
        order by issued_at desc
      ) as until
      from own
      where counted and issued_at > clock_timestamp() - ${milliseconds(terms.reissueWindowMs)}
      group by document_id
    )
    select
      to_json(array(
        select json_build_object(
          'documentId', document_id, 'previousId', newest.id, 'message', newest.message,
          'countedUntil', coalesce(counting.until, '{}')
        )
        from unnest(${unsizedArray(documentIds, 'uuid')}) with ordinality as asked (document_id, place)
        left join newest using (document_id)
        left join counting using (document_id)
        order by place
      )) as documents,
      to_json(array(
        select (select ${LINK_JSON} from ${LINK_TABLES} where links.id = previous.id)
        from (select distinct id from newest) previous order by id
      )) as previous,
      exists (select from own where request_key = ${requestKey} and message = 'delivered') as answered
  `);
}
