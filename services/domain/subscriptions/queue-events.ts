import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { HOST, principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { IS_PAUSED } from '../backups/pause.ts';

/** Bounds one statement, when a subscription that was disabled for long catches up. */
const EVENTS_AT_ONCE = 10_000;

/** The subscriptions `s` that may send, each with its `maker` as they now stand. */
export const LIVE_SUBSCRIPTIONS = sql.fragment`
  subscriptions s join principals maker
    on maker.actor = s.created_by and s.disabled_reason is null and not ${IS_PAUSED}
`;

/** Of a subscription `s`: it has an event to send, and neither rests nor is being served. */
export const HAS_DUE_EVENT = sql.fragment`(
  greatest(s.leased_until, s.resting_until) <= now() and (
    select min(due_at) from subscription_queue where subscription_id = s.id
  ) <= now()
) is true`;

const standing = z.object({
  id: z.string(),
  passedId: z.int(),
  isBehind: z.boolean(),
  isDue: z.boolean(),
});
export type SubscriptionStanding = z.output<typeof standing>;

/** The one query that the sender makes while nothing happens. */
export function surveySubscriptions(db: Queries): Promise<readonly SubscriptionStanding[]> {
  return db.any(sql.prepared('survey_subscriptions', standing)`
    select s.id, s.passed_id, ${HAS_DUE_EVENT} as is_due,
      s.passed_id < (select max(id) from events where ${reaches(HOST, 'client_id')}) as is_behind
    from ${LIVE_SUBSCRIPTIONS}
  `);
}

/**
 * Moves a subscription's cursor towards `horizon`, from `settledUpTo`, and queues the events that it
 * passes. False if it queued none, or another process moved the cursor first.
 */
export async function queueEvents(
  db: Queries,
  { id, passedId }: SubscriptionStanding,
  horizon: number,
): Promise<boolean> {
  if (horizon <= passedId) return false;
  const maker = await db.maybeOne(
    sql.type(principal)`select maker.* from ${LIVE_SUBSCRIPTIONS} where s.id = ${id}`,
  );
  if (!maker) return false;
  const { rowCount } = await db.query(statement`
    with
      passed as (
        select id, type, client_id from events where id > ${passedId} and id <= ${horizon}
        order by id limit ${EVENTS_AT_ONCE}
      ),
      moved as (
        update subscriptions set passed_id = coalesce((select max(id) from passed), passed_id)
        where id = ${id} and passed_id = ${passedId}
        returning id, types
      )
    insert into subscription_queue (subscription_id, event_id)
    select moved.id, e.id from moved, passed e
    where (moved.types is null or e.type = any(moved.types)) and ${reaches(maker, 'e.client_id')}
  `);
  return rowCount > 0;
}
