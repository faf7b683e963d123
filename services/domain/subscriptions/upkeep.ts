import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';

const GIVEN_UP_KEPT_DAYS = 30;

const stuck = z.object({ failing: z.int(), disabled: z.int() });

/** Those that need a person. A shorter failure is left to the retries. */
export function countStuckSubscriptions(db: Queries): Promise<z.output<typeof stuck>> {
  return db.one(sql.type(stuck)`
    select count(disabled_reason) as disabled,
      count(*) filter (where disabled_reason is null and failing_since < now() - interval '1 hour') as failing
    from subscriptions
  `);
}

/** Until then, a retry of the subscription sends them. */
export async function pruneGivenUpEvents(db: Queries): Promise<void> {
  await db.query(statement`
    delete from subscription_queue
    where due_at is null and failed_at < now() - ${sql.interval({ days: GIVEN_UP_KEPT_DAYS })}
  `);
}
