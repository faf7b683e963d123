import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';

const ownClient = z.object({
  id: z.string(),
  code: z.string(),
  name: z.string(),
  /** Tells this binding from an earlier or a later one to the same client. */
  boundMicros: z.int(),
});
export type OwnClient = z.output<typeof ownClient>;

/** The clients that an account is bound to, by name. */
export function listOwnClients(db: Queries, accountId: number): Promise<readonly OwnClient[]> {
  return db.any(sql.type(ownClient)`
    select c.id, c.code, c.name,
      (extract(epoch from b.created_at) * 1000000)::bigint as bound_micros
    from bindings b join clients c on c.id = b.client_id
    where ${accountOwns(accountId, 'b')}
    order by c.name collate "und-x-icu", c.folded_code
  `);
}
