import { sql } from 'slonik';
import { z } from 'zod';
import { DELETION_LOCK } from '../../domain/store/upkeep/deletion-lock.ts';
import { MAINTENANCE_DATABASE, openDatabase, siblingUrl } from './databases.ts';

const TURN_LOCK = 'talon repository';

/**
 * Holds an advisory lock with `held`, on a connection of its own, so that a crash frees it. Without
 * `wait`, answers false when somebody else has it. The pool's statement timeout ends a wait.
 */
async function holdLock(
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
      const got = await connection.oneFirst(sql.type(z.object({ got: z.boolean() }))`
        select pg_try_advisory_lock(${key}) as got
      `);
      taken.resolve(got);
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

/** One backup, upkeep, move or restore at a time, whichever process runs it. False if one runs. */
export function takeTurn(url: string, held: AsyncDisposableStack): Promise<boolean> {
  return holdLock(siblingUrl(url, MAINTENANCE_DATABASE), { name: TURN_LOCK, wait: false }, held);
}

export async function waitForTurn(url: string, held: AsyncDisposableStack): Promise<void> {
  await holdLock(siblingUrl(url, MAINTENANCE_DATABASE), { name: TURN_LOCK, wait: true }, held);
}

/** No stored file is deleted until `held` is disposed of. */
export async function holdOffDeletions(url: string, held: AsyncDisposableStack): Promise<void> {
  await holdLock(url, { name: DELETION_LOCK, wait: true }, held);
}
