// A pass ends when its account is unbound. Its sessions and links end with the binding, and the board
// stops counting it as a way to reach the client.
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { commitAs, holdAccess } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { removeBinding } from '../directory/unbind.ts';
import type { Acting } from '../journal/acting.ts';
import { findPass, type PassRecord } from './pass-records.ts';
import { PASS_STATE, passState } from './pass-state.ts';

interface Cancellation extends Acting {
  reason: 'pass-cancelled' | 'maker-left' | 'maker-lost-right' | 'restored';
}

const bound = z.object({ accountId: z.number(), clientId: z.string(), state: passState });

/** Of `passes p`: its account is still bound. */
export const IS_BOUND = sql.fragment`p.unbound_at is null`;
const DEAD = sql.fragment`${PASS_STATE} <> 'live'`;

/** `which` is a condition on `passes p`. One that was locked or had expired ends for that reason. */
export async function endPasses(
  tx: Queries,
  which: FragmentSqlToken,
  cancellation?: Cancellation,
): Promise<number> {
  const passes = await tx.any(sql.type(bound)`
    select account_id, client_id, ${PASS_STATE} as state from passes p
    where ${IS_BOUND} and ${which} order by account_id
  `);
  for (const { state, ...binding } of passes) {
    const { reason, ...acting } = (state === 'live' && cancellation) || { reason: `pass-${state}` };
    await removeBinding(tx, binding, { reason, ...acting });
  }
  return passes.length;
}

/** The pass as it then stands. Null if the principal reaches no such pass. */
export function cancelPass(
  database: Database,
  asked: Permit<'invite'>,
  id: string,
): Promise<PassRecord | null> {
  return commitAs(database, asked, async (tx, permit) => {
    const isThis = sql.fragment`p.id = ${id} and ${reaches(permit, 'p.client_id')}`;
    await endPasses(tx, isThis, { reason: 'pass-cancelled', ...permit.acting });
    return findPass(tx, permit, id);
  });
}

/**
 * Unbinds the passes that are locked or have expired, which the web inbox has no right to do. It
 * has refused them and their sessions since that moment.
 */
export async function endDeadPasses(database: Database): Promise<void> {
  const ids = await database.anyFirst(sql.type(z.object({ id: z.string() }))`
    select id from passes p where ${IS_BOUND} and ${DEAD} limit 100
  `);
  for (const id of ids) {
    await database.transaction(async (tx) => {
      await holdAccess(tx);
      await endPasses(tx, sql.fragment`p.id = ${id}`);
    });
  }
}
