import { sql } from 'slonik';
import type { Database, Queries } from '../../services/platform/postgres/database.ts';

const SO_FAR = sql.unsafe`
  select sum(seq_tup_read + coalesce(idx_tup_fetch, 0))::int from pg_stat_xact_user_tables
`;

/** How many rows Postgres reads from tables for this work: its cost, told without a clock. */
export function rowsRead(database: Database, work: (tx: Queries) => Promise<unknown>) {
  return database.transaction(async (tx) => {
    const before = await tx.oneFirst(SO_FAR);
    await work(tx);
    return (await tx.oneFirst(SO_FAR)) - before;
  });
}
