import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches, reachesDocument, reachesWholeBatch } from '../access/reach.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { reason } from './plan.ts';

export const batchFile = z.object({
  name: z.string().describe('For a file that the plan held, its path.'),
  state: z
    .enum(['held', 'missing', 'waiting', 'sent', 'recalled'])
    .describe('`missing` is not uploaded yet. `waiting` goes when the batch is released.'),
  reason: reason.nullable().describe('Why it was held.'),
  client: z.string().nullable().describe("The client's code."),
  clientName: z.string().nullable(),
  document: z.guid().nullable(),
});
export type BatchFile = z.output<typeof batchFile>;

/** What did not go comes first, and then the rest by client. The cursor counts rows. */
export async function listBatchFiles(
  db: Queries,
  reader: Principal,
  batchId: string,
  { after = '0', limit }: PageQuery,
): Promise<Page<BatchFile>> {
  const rows = await db.any(sql.type(batchFile)`
    select f.name, f.state, f.reason, f.document, c.code as client, c.name as client_name
    from (
      select path as name, 'held' as state, reason, null::uuid as document, client_id
      from batch_held h join batches b on b.id = batch_id
      where b.id = ${batchId} and (${reaches(reader, 'h.client_id')} or ${reachesWholeBatch(reader, 'b')})
      union all
      select f.name, case when document_id is null then 'missing' else 'waiting' end, null, null, client_id
      from batch_files f join batches b on b.id = batch_id
      where b.id = ${batchId} and b.state in ('open', 'waiting') and ${reaches(reader, 'f.client_id')}
      union all
      select name, case when nullif(recalled_at, deleted_at) is null then 'sent' else 'recalled' end,
        null, id, client_id
      from documents d where batch_id = ${batchId} and ${reachesDocument(reader, 'd')}
    ) f
    left join clients c on c.id = f.client_id
    where f.client_id is null or ${reaches(reader, 'f.client_id')}
    order by f.state <> 'held', c.folded_code nulls first, f.name, f.document
    offset ${after} limit ${limit + 1}
  `);
  return pageOf(rows, limit, () => Number(after) + limit);
}
