import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import { prospect } from '../links/issuing/prospect.ts';

/**
 * Tells every account that may hold one of these files: a spent link's last byte has left. Call it
 * after the links are revoked, when no more of them can be spent.
 */
export async function oweRecallNotices(tx: Queries, documentIds: readonly string[]): Promise<void> {
  await tx.query(statement`
    insert into notices (kind, account_id, document_id)
    select distinct 'recall', account_id, document_id from links
    where document_id = any(${sql.array(documentIds, 'uuid')}) and state = 'spent'
  `);
}

const newsRow = z.object({
  documentId: z.string(),
  name: z.string(),
  clientName: z.string(),
  createdAt: z.date(),
  prospect,
});
export type RecallNews = z.output<typeof newsRow>;

/** An account that has lost its right is told nothing more of the client's documents. */
export function readRecallNews(
  db: Queries,
  accountId: number,
  documentIds: readonly string[],
): Promise<readonly RecallNews[]> {
  return db.any(sql.type(newsRow)`
    select d.id as document_id, d.name, c.name as client_name, d.created_at, prospect
    from documents d
    join clients c on c.id = d.client_id
    cross join link_prospect(${accountId}, d.id) as prospect
    where d.id = any(${sql.array(documentIds, 'uuid')})
      and exists (select from links where document_id = d.id and ${accountOwns(accountId, 'links')})
      and prospect ->> 'kind' in ('recalled', 'corrected')
    order by d.created_at desc, d.id desc
  `);
}
