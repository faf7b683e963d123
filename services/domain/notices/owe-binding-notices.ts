import { sql } from 'slonik';
import type { Queries } from '../../platform/postgres/database.ts';

/** Tells the client's staff that an account has left. `use_invitation` tells of one that comes. */
export async function oweBindingNotices(
  tx: Queries,
  { accountId, clientId }: { accountId: number; clientId: string },
): Promise<void> {
  await tx.query(sql.unsafe`select owe_binding_notices(${accountId}, ${clientId}, null)`);
}
