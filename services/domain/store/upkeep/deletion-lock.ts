import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';

/** The advisory lock that a backup or a restore holds for as long as it counts on the files. */
export const DELETION_LOCK = 'talon file deletion';

/**
 * Whatever deletes stored documents does it in here: a backup may have dumped a row and not yet
 * copied its file. While one runs, this does nothing and answers false; try again later.
 *
 * Commit a row's deletion first, and then remove its file in here.
 */
export function unlessBackingUp(
  database: Queries,
  deleteFiles: () => Promise<unknown>,
): Promise<boolean> {
  return database.transaction(async (tx) => {
    const free = await tx.oneFirst(sql.type(z.object({ free: z.boolean() }))`
      select pg_try_advisory_xact_lock_shared(hashtext(${DELETION_LOCK})) as free
    `);
    if (free) await deleteFiles();
    return free;
  });
}
