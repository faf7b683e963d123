import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';

const receipt = z.object({
  id: z.string(),
  /** When the server last sent the whole file to this account, alone or in a bundle. */
  sentAt: z.date().nullable(),
  isConfirmed: z.boolean(),
});
export type Receipt = z.output<typeof receipt>;

/** What the account itself has done with each of these documents, by document id. */
export async function readReceipts(
  db: Queries,
  accountId: number,
  documentIds: readonly string[],
): Promise<Map<string, Receipt>> {
  const rows = await db.any(sql.type(receipt)`
    select asked.id,
      (
        select max(sent_at) from link_documents part join links on links.id = part.link_id
        where part.document_id = asked.id and ${accountOwns(accountId, 'part')}
      ) as sent_at,
      exists (
        select from confirmations c where document_id = asked.id and ${accountOwns(accountId, 'c')}
      ) as is_confirmed
    from unnest(${sql.array(documentIds, 'uuid')}) as asked (id)
  `);
  return new Map(rows.map((row) => [row.id, row]));
}

/** Those of the sendings of which the account has confirmed every document that it may have. */
export async function findConfirmedSendings(
  db: Queries,
  accountId: number,
  sendingIds: readonly string[],
): Promise<Set<string>> {
  const ids = await db.anyFirst(sql.type(z.object({ id: z.string() }))`
    select asked.id from unnest(${sql.array(sendingIds, 'uuid')}) as asked (id)
    where not exists (
      select from documents d
      where sending_id = asked.id and is_open_to(${accountId}, d) and not exists (
        select from confirmations c where document_id = d.id and ${accountOwns(accountId, 'c')}
      )
    )
  `);
  return new Set(ids);
}
