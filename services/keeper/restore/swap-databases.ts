import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';

const EVICT_EVERY_MS = 100;

const grantRow = z.object({
  role: z.string().nullable(),
  privilege: z.enum(['CONNECT', 'CREATE', 'TEMPORARY']),
});
const PRIVILEGES = {
  CONNECT: sql.fragment`connect`,
  CREATE: sql.fragment`create`,
  TEMPORARY: sql.fragment`temporary`,
};

/** The names of the databases that a restore keeps beside the live one. */
export const sideDatabases = (
  live: string,
): Record<'scratch' | 'replaced' | 'discarded', string> => ({
  scratch: `${live}_restoring`,
  replaced: `${live}_replaced`,
  discarded: `${live}_discarded`,
});

export async function dropDatabase(server: Database, name: string): Promise<void> {
  await server.query(statement`drop database if exists ${sql.identifier([name])} with (force)`);
}

/** Closed to the services until the swap. */
export async function createScratch(server: Database, name: string): Promise<void> {
  await dropDatabase(server, name);
  await server.query(statement`create database ${sql.identifier([name])} template template0`);
  await server.query(statement`revoke all on database ${sql.identifier([name])} from public`);
}

/** A dump holds the grants inside a database, and not those on it. */
async function copyGrants(tx: Queries, from: string, to: string): Promise<void> {
  const grants = await tx.any(sql.type(grantRow)`
    select rolname::text as role, privilege_type as privilege
    from pg_database, aclexplode(datacl) left join pg_roles on pg_roles.oid = grantee
    where datname = ${from}
  `);
  for (const { role, privilege } of grants) {
    await tx.query(statement`
      grant ${PRIVILEGES[privilege]} on database ${sql.identifier([to])}
      to ${role === null ? sql.fragment`public` : sql.identifier([role])}
    `);
  }
}

/**
 * Puts `scratch` in the place of `live` in one transaction, so that a crash leaves one or the other.
 * A rename shuts new connections out, and waits 5 s for those that are open, which are ended here.
 */
export async function swapDatabases(
  server: Database,
  live: string,
  scratch: string,
  replaced: string = sideDatabases(live).replaced,
): Promise<void> {
  const { discarded } = sideDatabases(live);
  await dropDatabase(server, discarded);
  let swapping = true;
  const swap = server
    .transaction(async (tx) => {
      const rename = (from: string, to: string): Promise<unknown> =>
        tx.query(statement`
          alter database ${sql.identifier([from])} rename to ${sql.identifier([to])}
        `);
      await copyGrants(tx, live, scratch);
      if (await tx.exists(sql.unsafe`select from pg_database where datname = ${replaced}`)) {
        await rename(replaced, discarded);
      }
      await rename(live, replaced);
      await rename(scratch, live);
    })
    .finally(() => (swapping = false));
  // Only while the rename waits: that spares the services if an earlier step fails.
  const evict = async (): Promise<void> => {
    while (swapping) {
      await server.query(sql.unsafe`
        select pg_terminate_backend(pid) from pg_stat_activity
        -- Only a superuser may end an autovacuum worker, and the rename ends those itself.
        where usesysid is not null and datid in (
          select objid from pg_locks
          where classid = 'pg_database'::regclass and mode = 'AccessExclusiveLock'
            and objid in (select oid from pg_database where datname in (${live}, ${replaced}))
        )
      `);
      await sleep(EVICT_EVERY_MS);
    }
  };
  // The transaction alone says whether it happened. The next restore drops what is left here.
  await Promise.all([swap, evict().catch(() => {})]);
  await dropDatabase(server, discarded).catch(() => {});
}
