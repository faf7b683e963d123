import { sql, type DatabasePool } from 'slonik';
import { z } from 'zod';
import { connectPostgres, type Database } from '../../platform/postgres/database.ts';

/** Every cluster has it, and no restore renames it. */
export const MAINTENANCE_DATABASE = 'postgres';

const STATEMENT_TIMEOUT_MS = 30 * 60_000;

export const databaseName = (url: string): string => new URL(url).pathname.slice(1);

/** Another database of the same server, as the same role. */
export const siblingUrl = (url: string, name: string): string =>
  new URL(`/${name}${new URL(url).search}`, url).href;

/** A pool for slow statements, closed with `held`. */
export async function openDatabase(url: string, held: AsyncDisposableStack): Promise<DatabasePool> {
  const options = { statementTimeoutMs: STATEMENT_TIMEOUT_MS };
  return held.adopt(await connectPostgres({ url, poolSize: 2 }, options), (pool) => pool.end());
}

export function applianceId(database: Database): Promise<string> {
  return database.oneFirst(sql.type(z.object({ id: z.string() }))`select id from appliance`);
}
