import { sql } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres.ts';
import type { Acting } from '../journal/acting.ts';

export const erasure = z.object({
  documents: z.int().describe('How many documents were erased.'),
  accounts: z.int().describe('How many accounts served nobody else, and lost their details.'),
});
export type Erasure = z.output<typeof erasure>;

/** Null if the client is gone already. The work is `erase_client`'s, in the migrations. */
export function eraseClient(
  database: Database,
  clientId: string,
  { actor, address = null, userAgent = null }: Acting,
): Promise<Erasure | null> {
  return database.transaction(async (tx) => {
    // Years of one client's documents and events are more than a request usually touches.
    await tx.query(sql.unsafe`set local statement_timeout = '100s'`);
    return tx.maybeOne(sql.type(erasure)`
      select * from erase_client(${clientId}, ${actor}, ${address}, ${userAgent})
    `);
  });
}
