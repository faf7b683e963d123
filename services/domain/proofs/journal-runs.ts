import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';

export const journalRun = z.object({
  id: z.int(),
  kind: z
    .enum(['check', 'witness'])
    .describe('Compare every event with the seal, or send a checkpoint off the machine.'),
  endedAt: z.date().nullable().describe('Null until the keeper has done it.'),
  size: z.int().nullable().describe('How many events were checked or witnessed.'),
  isTold: z.boolean().describe('Whether Alertmanager took the checkpoint for the on-call chat.'),
  isStamped: z.boolean().describe('Whether a time-stamp authority stamped it.'),
  failure: z.string().nullable().describe('What the check found, or why the witness failed.'),
});
export type JournalRun = z.output<typeof journalRun>;

const RUNS = sql.fragment`
  select id, kind, ended_at, size, is_told, stamp is not null as is_stamped, failure
  from journal_runs
`;

export function findJournalRun(db: Queries, id: string): Promise<JournalRun | null> {
  return db.maybeOne(sql.type(journalRun)`${RUNS} where id = ${id}`);
}

/** Asks the keeper for a run. If one of this kind has not ended, that one is the answer. */
export function requestJournalRun(
  database: Database,
  asked: Permit<'manage-appliance'>,
  kind: JournalRun['kind'],
): Promise<JournalRun> {
  return commitAs(database, asked, async (tx, { actor }) => {
    await tx.query(statement`
      insert into journal_runs (kind, asked_by) values (${kind}, ${actor}) on conflict do nothing
    `);
    return tx.one(sql.type(journalRun)`${RUNS} where kind = ${kind} order by id desc limit 1`);
  });
}
