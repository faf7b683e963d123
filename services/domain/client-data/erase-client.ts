import { sql } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { requireReach } from '../access/reach.ts';

export const erasure = z.object({
  documents: z.int().describe('How many documents were erased.'),
  accounts: z.int().describe('How many accounts served nobody else, and lost their details.'),
});
export type Erasure = z.output<typeof erasure>;

/** Null if the client is gone already. The work is `erase_client`'s, in the migrations. */
export function eraseClient(
  database: Database,
  asked: Permit<'client-data'>,
  clientId: string,
): Promise<Erasure | null> {
  return commitAs(database, asked, async (tx, permit) => {
    requireReach(permit, [clientId]);
    const { actor, address = null, userAgent = null } = permit.acting;
    // Years of one client's documents and events are more than a request usually touches.
    await tx.query(sql.unsafe`set local statement_timeout = '100s'`);
    return tx.maybeOne(sql.type(erasure)`
      select * from erase_client(${clientId}, ${actor}, ${address}, ${userAgent})
    `);
  });
}
