import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../../platform/postgres/database.ts';
import { recordEvents, type NewEvent } from '../../journal/events.ts';

export interface RefusedTap extends Pick<NewEvent, 'linkId' | 'tokenPrefix' | 'policyHash'> {
  accountId: number;
  documentId: string;
  reason: 'no-right' | 'reissue-limit' | 'paused';
}

/**
 * Journals a tap in the bot that got no link, and tells staff if the reissue limit was the reason.
 * However often the account taps, that happens at most once an hour for each document and reason.
 */
export async function refuseTap(tx: Queries, tap: RefusedTap): Promise<void> {
  const { accountId, documentId, reason } = tap;
  const news = await tx.maybeOne(sql.type(z.object({ clientId: z.string().nullable() }))`
    select client_id from documents
    where id = ${documentId} and not exists (
      select from events
      where document_id = ${documentId} and account_id = ${accountId}
        and type = 'refused' and reason = ${reason} and at > now() - interval '1 hour'
    )
  `);
  if (!news) return;
  await recordEvents(tx, [{ type: 'refused', ...tap, ...news }]);
  if (reason !== 'reissue-limit' || news.clientId === null) return;
  await tx.query(statement`
    insert into notices (kind, account_id, document_id, about_account_id)
    select 'reissue-limit', staff_to_tell(${news.clientId}), ${documentId}, ${accountId}
  `);
}
