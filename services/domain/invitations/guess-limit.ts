import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import type { InvitationsPolicy } from './policy.ts';

type GuessLimit = InvitationsPolicy['guessLimit'];

const windowStart = ({ per }: GuessLimit): FragmentSqlToken =>
  sql.fragment`now() - ${milliseconds(per)}`;

/** When the account may try a code again, or null if it may now. */
export function guessingResumesAt(
  db: Queries,
  accountId: number,
  limit: GuessLimit,
): Promise<Date | null> {
  return db.maybeOneFirst(sql.type(z.object({ resumesAt: z.date() }))`
    select at + ${milliseconds(limit.per)} as resumes_at
    from invitation_guesses
    where account_id = ${accountId} and at > ${windowStart(limit)}
    order by at desc
    offset ${limit.count - 1} limit 1
  `);
}

export async function recordGuess(db: Queries, accountId: number, updateId: number): Promise<void> {
  await db.query(statement`
    insert into invitation_guesses (account_id, update_id) values (${accountId}, ${updateId})
    on conflict do nothing
  `);
}

export async function pruneGuesses(db: Queries, limit: GuessLimit): Promise<void> {
  await db.query(statement`delete from invitation_guesses where at <= ${windowStart(limit)}`);
}
