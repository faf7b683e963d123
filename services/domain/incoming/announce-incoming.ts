import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import type { Desk } from './incoming-records.ts';

/** Owes staff a notice of each new file, once any scanner has seen it. */
export async function announceIncoming({ database, hasScanner }: Desk): Promise<void> {
  await database.query(sql.prepared('announce_incoming', z.never())`
    with announced as (
      update incoming_files set is_announced = true
      where not is_announced and (scan is not null or removed_by is not null or not ${hasScanner})
      returning document_id, client_id, removed_by
    )
    insert into notices (kind, account_id, client_id, document_id)
    select 'incoming', staff_to_tell(client_id), client_id, document_id from announced
    where removed_by is null
  `);
}

const newsRow = z.object({
  client: z.string(),
  clientName: z.string(),
  files: z.number(),
  findings: z.number(),
});
export type IncomingNews = z.output<typeof newsRow>;

/**
 * By client, those of the files that still wait. A client who goes on sending makes no second message
 * within an hour, unless staff have looked at the earlier files or the scanner has found something.
 */
export function readIncomingNews(
  db: Queries,
  member: Principal,
  accountId: number,
  documentIds: readonly string[],
): Promise<readonly IncomingNews[]> {
  const waits = sql.fragment`f.removed_by is null and f.opened_at is null and f.done_at is null`;
  return db.any(sql.type(newsRow)`
    select c.code as client, c.name as client_name, count(*) as files,
      count(*) filter (where f.scan = 'found') as findings
    from incoming_files f join clients c on c.id = f.client_id
    where f.document_id = any(${sql.array(documentIds, 'uuid')}) and ${waits} and ${reaches(member, 'c.id')}
    group by c.id
    having bool_or(f.scan = 'found') or not exists (
      select from notices n join incoming_files f using (document_id)
      where n.kind = 'incoming' and n.client_id = c.id and n.account_id = ${accountId}
        and n.outcome = 'sent' and n.settled_at > now() - interval '1 hour' and ${waits}
    )
    order by c.folded_code
  `);
}
