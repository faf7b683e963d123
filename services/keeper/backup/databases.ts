import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getCACertificates } from 'node:tls';
import { sql } from 'slonik';
import { z } from 'zod';
import { connectPostgres, type Database } from '../../platform/postgres.ts';

/** Every cluster has it, and no restore renames it. */
export const MAINTENANCE_DATABASE = 'postgres';

const STATEMENT_TIMEOUT_MS = 30 * 60_000;

export const databaseName = (url: string): string => new URL(url).pathname.slice(1);

/** Another database of the same server, as the same role. */
export const siblingUrl = (url: string, name: string): string =>
  new URL(`/${name}${new URL(url).search}`, url).href;

/** A pool for slow statements, closed with `held`. */
export async function openDatabase(url: string, held: AsyncDisposableStack): Promise<Database> {
  const options = { statementTimeoutMs: STATEMENT_TIMEOUT_MS };
  return held.adopt(await connectPostgres({ url, poolSize: 2 }, options), (pool) => pool.end());
}

/** To libpq `require` means no check, so it is told to check, with the CAs that Node trusts. */
async function verifiedTls(tmpDir: string): Promise<Record<string, string>> {
  const PGSSLROOTCERT = join(tmpDir, 'trusted.pem');
  await writeFile(PGSSLROOTCERT, getCACertificates().join('\n'));
  return { PGSSLMODE: 'verify-full', PGSSLROOTCERT };
}

/** Tells pg_dump and pg_restore where to go, keeping the password out of the process list. */
export async function clientEnv(url: string, tmpDir: string): Promise<Record<string, string>> {
  const { hostname, port, username, password, searchParams } = new URL(url);
  return {
    ...(searchParams.get('sslmode') === 'require' && (await verifiedTls(tmpDir))),
    PGHOST: hostname,
    PGPORT: port,
    PGUSER: decodeURIComponent(username),
    PGPASSWORD: decodeURIComponent(password),
    PGDATABASE: databaseName(url),
    PGCONNECT_TIMEOUT: '30',
  };
}

/**
 * Holds an advisory lock with `held`, on a connection of its own, so that a crash frees it. Without
 * `wait`, answers false when somebody else has it.
 */
export async function holdLock(
  url: string,
  { name, wait }: { name: string; wait: boolean },
  held: AsyncDisposableStack,
): Promise<boolean> {
  const pool = await openDatabase(url, held);
  const taken = Promise.withResolvers<boolean>();
  const released = Promise.withResolvers<void>();
  const key = sql.fragment`hashtext(${name})`;
  const session = pool
    .connect(async (connection) => {
      if (wait) await connection.query(sql.unsafe`select pg_advisory_lock(${key})`);
      const got = sql.type(
        z.object({ got: z.boolean() }),
      )`select pg_try_advisory_lock(${key}) as got`;
      taken.resolve(await connection.oneFirst(got));
      await released.promise;
      await connection.query(sql.unsafe`select pg_advisory_unlock_all()`);
    })
    .catch(taken.reject);
  held.defer(() => {
    released.resolve();
    return session;
  });
  return taken.promise;
}

/** One backup, upkeep or restore at a time, whichever process runs it. */
export function takeTurn(url: string, wait: boolean, held: AsyncDisposableStack): Promise<boolean> {
  return holdLock(siblingUrl(url, MAINTENANCE_DATABASE), { name: 'talon repository', wait }, held);
}

export function applianceId(database: Database): Promise<string> {
  return database.oneFirst(sql.type(z.object({ id: z.string() }))`select id from appliance`);
}
