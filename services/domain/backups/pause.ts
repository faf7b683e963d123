import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';

/** True from a restore until an admin resumes. */
export const IS_PAUSED = sql.fragment`exists (select since from pause)`;

/** A condition on `api_keys`: it may have been revoked since the backup, so it waits too. */
export const IS_HELD_KEY = sql.fragment`exists (select from pause where api_keys.id = any(held_keys))`;

export const REMOVAL_TYPES = [
  'recalled',
  'unbound',
  'staff-removed',
  'key-revoked',
  'client-erased',
] as const;

export const removal = z.object({
  type: z.enum(REMOVAL_TYPES),
  id: z
    .string()
    .describe('Of the document, the Telegram account, the member, the key or the client.'),
  client: z.string().nullable().describe("The client's code."),
});
export type Removal = z.output<typeof removal>;

export const pause = z.object({
  since: z.date(),
  backupAt: z.date(),
  undone: z
    .array(removal)
    .nullable()
    .describe('The removals to redo. Null if the database that knew of them is lost.'),
});
export type Pause = z.output<typeof pause>;

export function readPause(database: Queries): Promise<Pause | null> {
  return database.maybeOne(sql.type(pause)`select since, backup_at, undone from pause`);
}

/** Lets links and notices go out again. False if nothing held them. */
export function resume(database: Database, acting: Acting): Promise<boolean> {
  return database.transaction(async (tx) => {
    const lifted = await tx.maybeOne(
      sql.type(pause)`delete from pause returning since, backup_at, undone`,
    );
    if (!lifted) return false;
    const details = { backupAt: lifted.backupAt.toISOString() };
    await recordEvents(tx, [{ type: 'pause-lifted', ...acting, details }]);
    return true;
  });
}
