import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';

/** True from a restore until an admin resumes. */
export const IS_PAUSED = sql.fragment`exists (select since from pause)`;

export const REMOVAL_TYPES = [
  'recalled',
  'unbound',
  'staff-removed',
  'key-revoked',
  'file-deleted',
  'client-erased',
] as const;

export const removal = z.object({
  type: z.enum(REMOVAL_TYPES),
  id: z
    .string()
    .describe(
      'Of the document, the client’s file, the account, the member, the key or the client.',
    ),
  client: z.string().nullable().describe("The client's code."),
});
export type Removal = z.output<typeof removal>;

export const pause = z.object({
  since: z.date(),
  backupAt: z.date(),
  undone: z
    .array(removal)
    .nullable()
    .describe(
      'The removals that the restore undid, redone or not. Null if the database that knew of them is lost.',
    ),
});
export type Pause = z.output<typeof pause>;

export function readPause(database: Queries, reader: Principal): Promise<Pause | null> {
  return database.maybeOne(sql.type(pause)`
    select since, backup_at,
      case when undone is not null then to_jsonb(array(
        select removal
        from jsonb_array_elements(undone) with ordinality as listed (removal, place)
        left join clients c on c.code = removal ->> 'client'
        where ${reaches(reader, 'c.id')}
        order by place
      )) end as undone
    from pause
  `);
}

/** Lets links and notices go out again. False if nothing held them. */
export function resume(database: Database, asked: Permit<'manage-appliance'>): Promise<boolean> {
  return commitAs(database, asked, async (tx, { acting }) => {
    const lifted = await tx.maybeOne(
      sql.type(pause)`delete from pause returning since, backup_at, undone`,
    );
    if (!lifted) return false;
    const details = { backupAt: lifted.backupAt.toISOString() };
    await recordEvents(tx, [{ type: 'pause-lifted', ...acting, details }]);
    return true;
  });
}
