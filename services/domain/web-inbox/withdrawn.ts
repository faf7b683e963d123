import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';

const MAX_SHOWN = 20;

const withdrawn = z.object({ name: z.string(), recalledAt: z.date() });

/**
 * What the office has lately recalled of the files that this account may hold, newest first. A mail
 * may leave their names out, and a pass gets no notice at all.
 */
export function readWithdrawn(
  db: Queries,
  accountId: number,
): Promise<readonly z.output<typeof withdrawn>[]> {
  return db.any(sql.type(withdrawn)`
    select d.name, d.recalled_at
    from bindings b join documents d using (client_id)
    where ${accountOwns(accountId, 'b')} and d.recalled_at > now() - interval '14 days'
      and exists (
        select from events
        where document_id = d.id and account_id = b.account_id and type in ('recall-told', 'recall-untold')
      )
      and link_prospect(b.account_id, d.id) ->> 'kind' in ('recalled', 'corrected')
    order by d.recalled_at desc
    limit ${MAX_SHOWN}
  `);
}
