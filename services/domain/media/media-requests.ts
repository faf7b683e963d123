import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { LANGUAGES } from '../../platform/text/language.ts';
import { jobProgress, jobResult } from './job.ts';
import { wanted, type Wanted } from './wanted.ts';

/** How long a request stays with a bot that has stopped saying that it still works on it. */
export const HOLD_MS = 15_000;

const mediaRequest = z.object({
  id: z.number(),
  accountId: z.number(),
  telegramId: z.number(),
  language: z.enum(LANGUAGES).nullable(),
  wanted,
  captions: z.boolean(),
  cancelled: z.boolean(),
  failures: z.number(),
  statusMessageId: z.number().nullable(),
  shown: z.string().nullable(),
  /** Null, as the rest are, until the request is admitted. */
  fetchId: z.number().nullable(),
  jobId: z.string().nullable(),
  progress: jobProgress.nullable(),
  result: jobResult.nullable(),
  /** Among the fetches that wait for a worker, from 1. */
  place: z.number(),
});
export type MediaRequest = z.output<typeof mediaRequest>;

const OPEN_REQUESTS = sql.fragment`
  select
    r.id, r.account_id, a.telegram_id, a.language, r.wanted, r.captions, r.cancelled, r.failures,
    r.status_message_id, r.shown, r.fetch_id, f.job_id, f.progress, f.result,
    (
      select count(*) from media_fetches
      where queue = f.queue and id <= f.id and progress is null and result is null
    ) as place
  from media_requests r
  join accounts a on a.id = r.account_id
  left join media_fetches f on f.id = r.fetch_id
  where r.wanted is not null and a.telegram_id is not null
`;

const idRow = z.object({ id: z.number() });

/** The new request's id, held by the caller. Null if this message has made one before. */
export function openMediaRequest(
  db: Queries,
  request: { accountId: number; messageId: number; wanted: Wanted; captions: boolean },
): Promise<number | null> {
  return db.maybeOneFirst(sql.type(idRow)`
    insert into media_requests (account_id, message_id, wanted, captions, held_until)
    values (
      ${request.accountId}, ${request.messageId}, ${sql.jsonb(wanted.parse(request.wanted))},
      ${request.captions}, now() + ${milliseconds(HOLD_MS)}
    )
    on conflict do nothing
    returning id
  `);
}

export function readMediaRequest(db: Queries, id: number): Promise<MediaRequest | null> {
  return db.maybeOne(sql.type(mediaRequest)`${OPEN_REQUESTS} and r.id = ${id}`);
}

/** Those that nobody holds and that wait for the bot rather than for a worker, oldest first. */
export function dueMediaRequests(db: Queries): Promise<readonly MediaRequest[]> {
  return db.any(sql.prepared('due_media_requests', mediaRequest)`
    ${OPEN_REQUESTS} and r.held_until <= now()
      and (r.cancelled or r.status_message_id is null or f.result is not null)
    order by r.id
  `);
}

/** Whether any request is open, or any fetch is left. */
export function hasMediaWork(db: Queries): Promise<boolean> {
  return db.oneFirst(sql.prepared('any_media_work', z.object({ hasWork: z.boolean() }))`
    select exists (select from media_requests where wanted is not null)
      or exists (select from media_fetches) as has_work
  `);
}

/** Those that wait for a worker, and whose status is old enough to be rewritten. */
export function watchedMediaRequests(
  db: Queries,
  shownMs: number,
): Promise<readonly MediaRequest[]> {
  return db.any(sql.prepared('watched_media_requests', mediaRequest)`
    ${OPEN_REQUESTS} and r.held_until <= now() and not r.cancelled and f.result is null
      and r.shown_at <= now() - ${milliseconds(shownMs)}
    order by r.shown_at
  `);
}

/** Only the holder writes to the chat about a request, so that two bots never both do. */
export async function holdMediaRequest(db: Queries, id: number): Promise<boolean> {
  const { rowCount } = await db.query(statement`
    update media_requests set held_until = now() + ${milliseconds(HOLD_MS)}
    where id = ${id} and wanted is not null and held_until <= now()
  `);
  return rowCount > 0;
}

/** Renews a hold, or with 0 gives it up. */
export async function holdFor(db: Queries, id: number, ms: number, failed = false): Promise<void> {
  await db.query(statement`
    update media_requests
    set held_until = now() + ${milliseconds(ms)}, failures = failures + ${Number(failed)}
    where id = ${id} and wanted is not null
  `);
}

/** Failures start afresh only while the fetch runs: a status does not prove that a file gets through. */
export async function recordShown(
  db: Queries,
  id: number,
  messageId: number,
  shown: string,
): Promise<void> {
  await db.query(statement`
    update media_requests
    set status_message_id = ${messageId}, shown = ${shown}, shown_at = now(),
      failures = case
        when exists (select from media_fetches f where f.id = fetch_id and f.result is not null)
        then failures else 0
      end
    where id = ${id} and wanted is not null
  `);
}

/** False if the account has no such open request. */
export async function cancelMediaRequest(
  db: Queries,
  id: number,
  accountId: number,
): Promise<boolean> {
  const { rowCount } = await db.query(statement`
    update media_requests set cancelled = true
    where id = ${id} and account_id = ${accountId} and wanted is not null
  `);
  return rowCount > 0;
}

export async function closeMediaRequest(db: Queries, id: number): Promise<void> {
  await db.query(statement`
    update media_requests set wanted = null, fetch_id = null, shown = null where id = ${id}
  `);
}

/** Telegram gives an update up after a day. An open request this old has lost its account. */
export async function pruneMediaRequests(db: Queries): Promise<void> {
  await db.query(statement`
    delete from media_requests
    where created_at < now() - case when wanted is null then interval '2d' else interval '8d' end
  `);
}
