import { setTimeout as sleep } from 'node:timers/promises';
import {
  createPool,
  sql,
  type CommonQueryMethods,
  type DatabasePool,
  type Interceptor,
  type QueryResultRow,
} from 'slonik';
import { z } from 'zod';
import { OperatorError } from '../operator-error.ts';

/**
 * What a function takes if it opens a transaction of its own. It is a pool, unless the caller wants
 * steps of its own in the same commit: then it is the caller's transaction, and the function's
 * becomes a savepoint in it.
 */
export type Database = CommonQueryMethods;
/** A pool or an open transaction. */
export type Queries = CommonQueryMethods;

export const postgresSettings = z.strictObject({
  url: z.url({ protocol: /^postgres(ql)?$/ }),
  poolSize: z.int().min(1).default(4),
});

/** For a transaction whose work cannot run twice. By default slonik repeats it after a deadlock. */
export const NO_RETRIES = 0;

/** For statements that return no rows. */
export const statement = sql.type(z.never());

export interface SessionOptions {
  statementTimeoutMs?: number;
  /** Server parameters for each connection. */
  parameters?: Record<string, string>;
}

const CONNECT_DEADLINE_MS = 30_000;

const camelNames = new Map<string, string>();

function camelCase(column: string): string {
  let name = camelNames.get(column);
  if (name === undefined) {
    name = column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    camelNames.set(column, name);
  }
  return name;
}

/** Renames `size_bytes` to `sizeBytes`, then checks the row: slonik alone validates nothing. */
const parseRows: Interceptor = {
  name: 'parse-rows',
  transformRow({ resultParser }, _query, row) {
    const renamed: QueryResultRow = {};
    for (const column in row) renamed[camelCase(column)] = row[column]!;
    return resultParser instanceof z.ZodType
      ? (resultParser.parse(renamed) as QueryResultRow)
      : renamed;
  },
};

/**
 * Opens a pool, waiting for a server that is still starting. In rows, `int8` is a number,
 * `timestamptz` a Date, `bytea` a Buffer, and column names are in camel case.
 */
export async function connectPostgres(
  { url, poolSize }: z.output<typeof postgresSettings>,
  { statementTimeoutMs = 10_000, parameters = {} }: SessionOptions = {},
): Promise<DatabasePool> {
  const target = new URL(url);
  const options = Object.entries(parameters).map(([name, value]) => `-c ${name}=${value}`);
  if (options.length > 0) target.searchParams.set('options', options.join(' '));
  const deadline = Date.now() + CONNECT_DEADLINE_MS;
  for (;;) {
    try {
      return await createPool(target.href, {
        maxPoolSize: poolSize,
        connectionTimeout: 3_000,
        connectionRetryLimit: 1,
        // Each connection takes 4 MB in Postgres, so a service with nothing to ask holds none.
        idleTimeout: 3_000,
        // A connection's caches only grow.
        maximumConnectionAge: 60_000,
        idleInTransactionSessionTimeout: Math.max(30_000, statementTimeoutMs),
        statementTimeout: statementTimeoutMs,
        // Queries set no session state, and the default reset would drop prepared statements.
        resetConnection: () => Promise.resolve(),
        typeParsers: [{ name: 'int8', parse: Number }],
        interceptors: [parseRows],
      });
    } catch (cause) {
      if (Date.now() > deadline) {
        throw new OperatorError(
          `Postgres at ${target.host} did not accept this service within 30 s. ` +
            "Check that it runs, and read Postgres's log.",
          { cause },
        );
      }
      await sleep(200);
    }
  }
}

export async function pingPostgres(database: Queries): Promise<void> {
  await database.query(sql.unsafe`select 1`);
}
