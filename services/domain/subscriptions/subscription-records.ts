import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches, reachesSubscription } from '../access/reach.ts';
import { IS_PAUSED } from '../backups/pause.ts';
import { actorName } from '../journal/actor-name.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';

export const DISABLED_REASONS = ['gone', 'failing', 'restored'] as const;

export const subscriptionRecord = z.object({
  id: z.guid(),
  url: z.string(),
  host: z.string().describe("The URL's host and port, to show where the rest may be a secret."),
  types: z.array(z.string()).nullable().describe('Null is every type.'),
  state: z
    .enum(['active', 'failing', 'held', 'disabled'])
    .describe(
      '`failing`: the last attempts failed. `held`: after a restore, it waits for the resume or ' +
        'for its maker to be confirmed. `disabled`: its events wait for a retry.',
    ),
  disabledReason: z
    .enum(DISABLED_REASONS)
    .nullable()
    .describe('It answered 410, it accepted nothing for days, or Talon was restored.'),
  failingSince: z.date().nullable(),
  waiting: z.int().describe('How many events are queued.'),
  givenUp: z.int().describe('How many events have run out of attempts.'),
  createdAt: z.date(),
  createdBy: z.string().describe('`key:<id>` or `staff:<id>`.'),
  createdByName: z.string().nullable(),
});
export type SubscriptionRecord = z.output<typeof subscriptionRecord>;

export const ATTEMPT_OUTCOMES = [
  'accepted',
  'refused',
  'timeout',
  'unreachable',
  'unknown-host',
  'forbidden-address',
  'tls-failed',
  'secret-lost',
] as const;

export const attemptRecord = z.object({
  number: z.int(),
  at: z.date(),
  event: z.int().describe("The event's id in the journal."),
  type: z.string(),
  outcome: z.enum(ATTEMPT_OUTCOMES).describe('`refused` is any answer but 2xx.'),
  status: z.int().nullable().describe("The endpoint's HTTP status, if it answered."),
  durationMs: z.int(),
});
export type AttemptRecord = z.output<typeof attemptRecord>;

const records = (reader: Principal): FragmentSqlToken => sql.fragment`
  select s.id, s.url, split_part(s.url, '/', 3) as host, s.types, s.disabled_reason,
    s.failing_since, s.created_at, s.created_by,
    ${actorName(sql.fragment`s.created_by`)} as created_by_name, queue.*,
    case
      when s.disabled_reason is not null then 'disabled'
      when ${IS_PAUSED} or s.created_by not in (select actor from principals) then 'held'
      when s.failing_since is not null then 'failing'
      else 'active'
    end as state
  from subscriptions s,
    lateral (
      select count(due_at) as waiting, count(*) - count(due_at) as given_up
      from subscription_queue where subscription_id = s.id
    ) queue
  where ${reachesSubscription(reader, 's')}
`;

export function findSubscription(
  db: Queries,
  reader: Principal,
  id: string,
): Promise<SubscriptionRecord | null> {
  return db.maybeOne(sql.type(subscriptionRecord)`${records(reader)} and s.id = ${id}`);
}

/** Oldest first. */
export async function listSubscriptions(
  db: Queries,
  reader: Principal,
  { after, limit }: PageQuery,
): Promise<Page<SubscriptionRecord>> {
  const rows = await db.any(sql.type(subscriptionRecord)`
    ${records(reader)} and (
      ${after === undefined} or (s.created_at, s.id) > (
        select created_at, id from subscriptions last
        where id = ${after ?? null} and ${reachesSubscription(reader, 'last')}
      )
    )
    order by s.created_at, s.id
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

/** Newest first, of a subscription that the reader has been found to reach. */
export async function listAttempts(
  db: Queries,
  reader: Principal,
  id: string,
  { after, limit }: PageQuery,
): Promise<Page<AttemptRecord>> {
  const rows = await db.any(sql.type(attemptRecord)`
    select a.number, a.at, a.event_id as event, e.type, a.outcome, a.status, a.duration_ms
    from subscription_attempts a join events e on e.id = a.event_id
    where a.subscription_id = ${id} and ${reaches(reader, 'e.client_id')}
      and (${after === undefined} or a.number < ${after ?? null})
    order by a.number desc
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ number }) => number);
}
