import { sql } from 'slonik';
import { z } from 'zod';
import { withDeadline } from '../../../platform/deadline.ts';
import type { Queries, SessionOptions } from '../../../platform/postgres/database.ts';
import { insertEvents } from '../../journal/events.ts';
import { nextDeadline } from '../rules/breaks.ts';
import type { LinkChange } from '../rules/link-change.ts';
import { link } from '../link.ts';
import { LINK_JSON } from './link-json.ts';

/** A link by its id, by its token, or by the secret of one of its attempts. Hashes are in hex. */
export interface LinkKey {
  id?: number;
  tokenHash?: string;
  secretHash?: string;
}

/**
 * Every statement here is a lookup by key. Left to itself, the planner would scan tables that are
 * still small, and keep that prepared plan while they grow.
 */
const KEY_LOOKUP_PLANNING = {
  enable_seqscan: 'off',
  enable_bitmapscan: 'off',
  enable_hashjoin: 'off',
  enable_mergejoin: 'off',
  plan_cache_mode: 'force_generic_plan',
};

const STATEMENT_TIMEOUT_MS = 4_000;

/** Gives up on a Postgres that hangs. One that is only slow hits the statement timeout first. */
export const inTime = <T>(answer: Promise<T>): Promise<T> =>
  withDeadline(answer, STATEMENT_TIMEOUT_MS + 1_000);

/** For the pool that runs these statements. */
export const LEDGER_SESSION: SessionOptions = {
  statementTimeoutMs: STATEMENT_TIMEOUT_MS,
  parameters: KEY_LOOKUP_PLANNING,
};

const found = z.object({
  link,
  /** The keys that name it, in their order. */
  keys: z.array(
    z.object({
      index: z.number(),
      attemptId: z.string().nullable(),
      network: z.string().nullable(),
    }),
  ),
});
export type FoundLink = z.output<typeof found>;

const linkId = z.object({ id: z.number() });

/**
 * One row for each link, however many keys name it: a bundle's may be megabytes long, and a burst of
 * requests for it must not time out everybody's group. `offset 0` stops the planner from turning a
 * subquery into a join, which would scan any table that was small when last analysed.
 */
export function findLinks(
  queries: Queries,
  keys: readonly LinkKey[],
): Promise<readonly FoundLink[]> {
  const query = sql.prepared('find_links', found)`
    select named.link, asked.keys
    from (
      select
        coalesce(
          key.id,
          attempts.link_id,
          (select id from links where token_hash = decode(key.token_hash, 'hex'))
        ) as link_id,
        json_agg(json_build_object(
          'index', key.number - 1, 'attemptId', attempts.id, 'network', attempts.network
        ) order by key.number) as keys
      from rows from (
        json_to_recordset(${JSON.stringify(keys)}::json)
          as (id bigint, "tokenHash" text, "secretHash" text)
      ) with ordinality as key (id, token_hash, secret_hash, number)
      left join lateral (
        select * from attempts where secret_hash = decode(key.secret_hash, 'hex') offset 0
      ) as attempts on true
      group by 1
    ) as asked
    cross join lateral (
      select ${LINK_JSON} as link
      from links,
        lateral (
          select client_id, kind, name, media_type, size_bytes, wrapped_key from documents
          where id = links.document_id offset 0
        ) as documents,
        lateral (select language from accounts where id = links.account_id offset 0) as accounts,
        lateral (
          select terms from link_policies where hash = links.policy_hash offset 0
        ) as link_policies
      where links.id = asked.link_id
      offset 0
    ) as named
  `;
  return inTime(queries.any(query));
}

/**
 * Commits changes with their attempts, events and notices in one statement, and returns the ids of
 * the links written. A link is written only if nobody has changed or revoked it since it was read:
 * so of simultaneous claims only one wins, and a replaced or revoked attempt cannot spend a link.
 *
 * A locked row is skipped like a changed one, so issuers cannot deadlock or stall a whole group.
 */
export function commitChanges(
  queries: Queries,
  changes: readonly LinkChange[],
): Promise<readonly number[]> {
  const rows = changes.map(({ link, newAttempts, owesNotice }) => ({
    id: link.id,
    version: link.version,
    state: link.state,
    returns: link.returns,
    spentAt: link.spentAt,
    sentAt: link.sentAt,
    attempt: link.attempt,
    refusals: link.refusals,
    leaseUntil: nextDeadline(link),
    owesNotice,
    newAttempts: newAttempts.map(({ id, secretHash, network }) => ({ id, secretHash, network })),
  }));
  const query = sql.prepared('commit_link_changes', linkId)`
    with written as (
      update links set
        version = links.version + 1,
        state = change.state,
        returns = change.returns,
        spent_at = to_timestamp(change."spentAt" / 1000),
        sent_at = to_timestamp(change."sentAt" / 1000),
        attempt = change.attempt,
        refusals = change.refusals,
        lease_until = to_timestamp(change."leaseUntil" / 1000),
        leased = change."leaseUntil" is not null
      from json_to_recordset(${JSON.stringify(rows)}::json) as change (
        id bigint, version integer, state text, returns integer, "spentAt" float8, "sentAt" float8,
        attempt json, refusals json, "leaseUntil" float8, "owesNotice" boolean, "newAttempts" json
      )
      where links.id = (
        select id from links as unchanged
        where unchanged.id = change.id and unchanged.version = change.version
        for no key update skip locked
      )
      returning links.id, links.account_id, links.document_id, change."owesNotice", change."newAttempts"
    ),
    claimed as (
      insert into attempts (secret_hash, id, link_id, network)
      select decode(attempt."secretHash", 'hex'), attempt.id, written.id, attempt.network
      from written,
        json_to_recordset(written."newAttempts") as attempt (id uuid, "secretHash" text, network text)
    ),
    journalled as (
      ${insertEvents(changes.flatMap(({ events }) => events))}
      where event."linkId" = any (array(select id from written))
    ),
    owed as (
      insert into notices (kind, account_id, document_id, link_id)
      select 'link-used', account_id, document_id, id from written where "owesNotice"
    )
    select id from written
  `;
  return inTime(queries.anyFirst(query));
}

const overdue = z.object({ id: z.number(), revoked: z.boolean() });

/**
 * The links that the sweep must visit: those whose `nextDeadline` has passed, and those that were
 * revoked while they had one.
 */
export function overdueLinks(queries: Queries): Promise<readonly z.output<typeof overdue>[]> {
  const query = sql.prepared('overdue_links', overdue)`
    select id, revoked_at is not null as revoked
    from links
    where leased and (lease_until <= now() or revoked_at is not null)
  `;
  return inTime(queries.any(query));
}
