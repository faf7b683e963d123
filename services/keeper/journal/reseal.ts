import { sql } from 'slonik';
import { recordEvents } from '../../domain/journal/events.ts';
import { SEAL_LOCK } from '../../domain/proofs/leaf.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import type { JournalFiles } from './journal-files.ts';
import { readTail } from './read-tail.ts';

const SEAL_TABLES = ['checkpoints', 'journal_tiles', 'commitments', 'journal_runs'];

/**
 * Gives up the seal of an altered journal. The keeper then seals the events as they are, on a new
 * branch whose first own event names the checkpoint that was left behind.
 */
export function reseal(database: Database, files: JournalFiles): Promise<void> {
  return database.transaction(async (tx) => {
    await tx.query(sql.unsafe`select pg_advisory_xact_lock(${SEAL_LOCK})`);
    const anchor = await files.read('anchor');
    // The keeper publishes its own keys again, and any other is not to be trusted.
    for (const table of [...SEAL_TABLES, ...(anchor ? ['journal_keys'] : [])]) {
      await tx.query(statement`delete from ${sql.identifier([table])}`);
    }
    const { size = null, root = null } = anchor?.checkpoint ?? {};
    const details = { formerSize: size, formerRoot: root };
    await recordEvents(tx, [{ type: 'journal-resealed', actor: 'host', details }]);
    await files.allowBranch((await readTail(tx)).branch);
  });
}
