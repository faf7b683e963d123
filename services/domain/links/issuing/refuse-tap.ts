import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../../platform/postgres/database.ts';
import { recordEvents, type NewEvent } from '../../journal/events.ts';

export interface RefusedTap extends Pick<NewEvent, 'linkId' | 'tokenPrefix' | 'policyHash'> {
  accountId: number;
  reason: 'no-right' | 'reissue-limit' | 'paused';
}

const refused = z.object({ documentId: z.string(), clientId: z.string().nullable() });

/**
 * Journals a request that got no link, for each document `d` that meets `condition`. If the reissue
 * limit was the reason, it tells staff of one of them. However often the account asks, that happens
 * at most once an hour for each document and reason.
 */
export async function refuseTap(
  tx: Queries,
  condition: FragmentSqlToken,
  tap: RefusedTap,
): Promise<void> {
  const { accountId, reason } = tap;
  const news = await tx.any(sql.type(refused)`
    select id as document_id, client_id from documents d
    where ${condition} and kind <> 'incoming' and not exists (
      select from events
      where document_id = d.id and account_id = ${accountId}
        and type = 'refused' and reason = ${reason} and at > now() - interval '1 hour'
    )
    order by created_at, id
  `);
  await recordEvents(
    tx,
    news.map((each) => ({ type: 'refused', ...tap, ...each })),
  );
  const [first] = news;
  if (reason !== 'reissue-limit' || !first?.clientId) return;
  await tx.query(statement`
    insert into notices (kind, account_id, document_id, about_account_id)
    select 'reissue-limit', staff_to_tell(${first.clientId}), ${first.documentId}, ${accountId}
  `);
}
