import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import type { NewEvent } from '../journal/events.ts';
import { prospect } from '../links/issuing/prospect.ts';
import { mayHaveLeft } from '../links/may-have-left.ts';
import type { NoticesPolicy } from './policy.ts';
import type { Outcome } from './settle-notices.ts';

/**
 * Tells every account that may hold one of these files. Call it after the links are revoked, when
 * no more of them can be spent. A bundle under way has yet to journal how far it got, so it counts.
 */
export async function oweRecallNotices(tx: Queries, documentIds: readonly string[]): Promise<void> {
  await tx.query(statement`
    insert into notices (kind, account_id, document_id)
    select distinct 'recall', part.account_id, part.document_id
    from link_documents part join links on links.id = part.link_id
    where part.document_id = any(${sql.array(documentIds, 'uuid')}) and (
      state = 'spent' or sending_id is not null and (leased or ${mayHaveLeft('part')})
    )
  `);
}

const newsRow = z.object({
  documentId: z.string(),
  clientId: z.string(),
  /** Null if the office keeps names out of notices. */
  name: z.string().nullable(),
  clientName: z.string(),
  createdAt: z.date(),
  prospect,
});
export type RecallNews = z.output<typeof newsRow>;

/** The recalls, among these, that the account has not been told of. */
export function readRecallNews(
  db: Queries,
  accountId: number,
  documentIds: readonly string[],
  { hideNames }: Pick<NoticesPolicy, 'hideNames'>,
): Promise<readonly RecallNews[]> {
  return db.any(sql.type(newsRow)`
    select d.id as document_id, d.client_id, c.name as client_name, d.created_at, prospect,
      case when not ${hideNames} then d.name end as name
    from documents d
    join clients c on c.id = d.client_id
    cross join link_prospect(${accountId}, d.id) as prospect
    where d.id = any(${sql.array(documentIds, 'uuid')})
      and exists (
        select from link_documents part where document_id = d.id and ${accountOwns(accountId, 'part')}
      )
      and not exists (
        select from events
        where document_id = d.id and type = 'recall-told' and ${accountOwns(accountId, 'events')}
      )
    order by d.created_at desc, d.id desc
  `);
}

/** The name of a document whose recall the account was told of, unless it has lost its right since. */
export function readRecalledName(
  db: Queries,
  accountId: number,
  documentId: string,
): Promise<string | null> {
  return db.maybeOneFirst(sql.type(z.object({ name: z.string() }))`
    select name from documents d
    where id = ${documentId} and link_prospect(${accountId}, d.id) ->> 'kind' <> 'no-right'
      and exists (
        select from events
        where document_id = d.id and type = 'recall-told' and ${accountOwns(accountId, 'events')}
      )
  `);
}

/** An account that has lost its right is told nothing more of the client's documents. */
export const mayBeTold = ({ prospect }: RecallNews): boolean => prospect.kind !== 'no-right';

const WHY_UNTOLD = { blocked: 'blocked', failed: 'refused', dropped: 'no-right' };

/** After `recall-untold`, the trigger `untold_recalls` owes the notice again if the account returns. */
export function recallEvent(
  accountId: number,
  { documentId, clientId }: RecallNews,
  outcome: Outcome,
): NewEvent {
  const ids = { accountId, documentId, clientId };
  return outcome === 'sent'
    ? { type: 'recall-told', ...ids }
    : { type: 'recall-untold', reason: WHY_UNTOLD[outcome], ...ids };
}
