import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { recordEvents } from '../journal/events.ts';
import { startInboxSession, type Opening } from '../web-inbox/sessions.ts';
import { hashPass } from './pass-secrets.ts';
import { PASS_STATE, passState, type PassState } from './pass-state.ts';

export type PassRefusal = Exclude<PassState, 'live'> | 'unknown';

export type PinOutcome =
  | { kind: 'opened'; session: string }
  | { kind: 'wrong-pin'; triesLeft: number }
  | { kind: PassRefusal };

const withHash = (numberHash: string): FragmentSqlToken =>
  sql.fragment`passes p where number_hash = decode(${numberHash}, 'hex')`;

/** All that may be told of a pass before its PIN. */
export async function peekPass(db: Queries, number: string): Promise<PassState | 'unknown'> {
  const { numberHash } = await hashPass(number);
  const state = await db.maybeOneFirst(sql.type(z.object({ state: passState }))`
    select ${PASS_STATE} as state from ${withHash(numberHash)}
  `);
  return state ?? 'unknown';
}

const held = z.object({
  id: z.string(),
  accountId: z.number(),
  clientId: z.string(),
  state: passState,
  triesLeft: z.number(),
  isRight: z.boolean(),
});

/** Trades the PIN for a session. Wrong PINs add up over the pass's whole life. */
export async function openPass(
  database: Database,
  { number, pin }: { number: string; pin: string },
  opening: Opening,
): Promise<PinOutcome> {
  const { numberHash, pinHash } = await hashPass(number);
  return database.transaction(async (tx): Promise<PinOutcome> => {
    // The row lock has simultaneous PINs judged one by one, each against the count so far.
    const pass = await tx.maybeOne(sql.type(held)`
      select id, account_id, client_id, ${PASS_STATE} as state, tries_left,
        pin_hash = decode(${pinHash(pin)}, 'hex') as is_right
      from ${withHash(numberHash)} for no key update
    `);
    if (!pass) return { kind: 'unknown' };
    const { id, accountId, clientId, state } = pass;
    if (state !== 'live') return { kind: state };
    if (pass.isRight) {
      await tx.query(statement`update passes set opened_at = now() where id = ${id}`);
      const session = await startInboxSession(tx, accountId, opening);
      return session ? { kind: 'opened', session } : { kind: 'cancelled' };
    }
    const triesLeft = pass.triesLeft - 1;
    await tx.query(statement`update passes set tries_left = ${triesLeft} where id = ${id}`);
    const type = triesLeft > 0 ? 'pin-refused' : 'pass-locked';
    await recordEvents(tx, [
      { type, clientId, accountId, ...opening.requester, details: { passId: id } },
    ]);
    return triesLeft > 0 ? { kind: 'wrong-pin', triesLeft } : { kind: 'locked' };
  });
}
