import { sql } from 'slonik';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { AccessError, HOST, permitFor, principal, type Permit } from './principal.ts';
import type { Right } from './roles.ts';

/** `permit` is the principal as it stands in this transaction, which may be less than was asked. */
export type Work<R extends Right, T> = (tx: Queries, permit: Permit<R>) => Promise<T>;

/** Reads the principal again, and keeps its rights from changing until the commit. */
export async function holdPermit<R extends Right>(
  tx: Queries,
  asked: Permit<R>,
  { alone }: { alone: boolean },
): Promise<Permit<R>> {
  const held = await tx.maybeOne(sql.prepared('hold_principal', principal)`
    select * from hold_principal(${asked.actor}, ${alone})
  `);
  if (asked.actor === HOST.actor) return asked;
  if (!held)
    throw new AccessError('gone', 'This API key was revoked while the call was under way.');
  return { ...permitFor(held, asked.right), acting: asked.acting };
}

/**
 * The transaction of every write that a principal makes. A request may take an hour to arrive, so
 * the right that counts is the one at the commit. Throws `AccessError` if it is lost.
 */
export function commitAs<R extends Right, T>(
  database: Database,
  asked: Permit<R>,
  work: Work<R, T>,
): Promise<T> {
  return database.transaction(async (tx) =>
    work(tx, await holdPermit(tx, asked, { alone: false })),
  );
}

/**
 * For a dry run or an export, which names clients and has no commit in which to check the right. Its
 * request may have been held open since before the right was lost.
 */
export function renewPermit<R extends Right>(
  database: Database,
  asked: Permit<R>,
): Promise<Permit<R>> {
  return commitAs(database, asked, (_tx, permit) => Promise.resolve(permit));
}

/** For a write by an account, whose invitation stands or falls with its maker's rights. */
export async function holdAccess(tx: Queries): Promise<void> {
  await tx.query(sql.unsafe`select lock_access(false)`);
}
