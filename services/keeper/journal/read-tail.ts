import { sql } from 'slonik';
import { z } from 'zod';
import { checkpointSchema } from '../../domain/proofs/checkpoint.ts';
import { CHECKPOINT_JSON } from '../../domain/proofs/read-checkpoints.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { IS_UPGRADE_ON_TRIAL } from '../upgrade/database-copy.ts';

const tail = z.object({
  /** A row that is no checkpoint counts as none, which the anchor then contradicts. */
  checkpoint: checkpointSchema.nullable().catch(null),
  branch: z.int(),
  lastEventId: z.int(),
  isOnTrial: z.boolean(),
});
export type Tail = z.output<typeof tail>;

/** Where the database says that the journal and its seal end. */
export function readTail(db: Queries): Promise<Tail> {
  return db.one(sql.prepared('journal_tail', tail)`
    select
      (select ${CHECKPOINT_JSON} from checkpoints c order by size desc limit 1) as checkpoint,
      -- Without the offset, the planner may walk back through all ids for a type that is rare.
      (
        select coalesce(max(id), 0)
        from (select id from events where type in ('restored', 'journal-resealed') offset 0) starts
      ) as branch,
      (select coalesce(max(id), 0) from events) as last_event_id,
      ${IS_UPGRADE_ON_TRIAL} as is_on_trial
  `);
}
