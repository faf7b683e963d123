import { sql, type QuerySqlToken } from 'slonik';
import type { Queries } from '../../../services/platform/postgres/database.ts';
import type { Stack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';
import { watchState } from './state.ts';

/** Waits until a service queues on a lock of that type, or has answered without doing so. */
async function queuedOrAnswered(db: Queries, lockType: string, answer: Promise<unknown>) {
  let isAnswered = false;
  answer.finally(() => (isAnswered = true)).catch(() => {});
  const queued = sql.unsafe`
    select from pg_locks where locktype = ${lockType} and not granted
      and pg_backend_pid() = any(pg_blocking_pids(pid))
  `;
  await waitFor(async () => isAnswered || (await db.exists(queued)), 'the call to queue');
}

/**
 * Takes a right away as the product does, under the lock on access, but commits only once the call
 * has been admitted and waits for that lock.
 */
export async function loseRightMidway<T>(
  stack: Stack,
  loss: QuerySqlToken,
  start: () => Promise<T>,
) {
  const { answer, changes } = await stack.database.transaction(async (tx) => {
    await tx.query(sql.unsafe`select lock_access(true)`);
    await tx.query(loss);
    const changes = await watchState(stack, tx);
    const answer = start();
    await queuedOrAnswered(tx, 'advisory', answer);
    return { answer, changes };
  });
  return { answer: await answer, changed: await changes() };
}

/** Begins a body, revokes the key once the office has accepted it, and sends the rest. */
export async function revokeWithinBody<T>(
  stack: Stack,
  keyId: string,
  body: string,
  start: (body: ReadableStream) => Promise<T>,
) {
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const lockKeys = sql.unsafe`lock table api_keys`;
  // The look-up of the key queues behind the first lock, and the second lock behind the look-up.
  const { answer } = await stack.database.transaction(async (tx) => {
    await tx.query(lockKeys);
    const answer = start(readable);
    await writer.write(Buffer.from(body.slice(0, 1)));
    await queuedOrAnswered(tx, 'relation', answer);
    return { answer };
  });
  await stack.database.transaction((tx) => tx.query(lockKeys));
  await stack.api.delete(`/keys/${keyId}`);
  const changes = await watchState(stack);
  await writer.write(Buffer.from(body.slice(1)));
  await writer.close();
  return { answer: await answer, changed: await changes() };
}
