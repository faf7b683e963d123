import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { inTurn } from './admission.ts';
import { jobProgress, type JobProgress, type JobResult } from './job.ts';
import { wanted } from './wanted.ts';

const fetchRow = z.object({
  jobId: z.string(),
  wanted,
  queued: z.boolean(),
  tries: z.number(),
  progress: jobProgress.nullable(),
  finished: z.boolean(),
  ageMs: z.number(),
  abandoned: z.boolean(),
});
export type Fetch = z.output<typeof fetchRow>;

const ABANDONED = sql.fragment`
  not exists (select from media_requests where fetch_id = media_fetches.id)
`;
const COLUMNS = sql.fragment`
  job_id, wanted, queued, tries, progress, result is not null as finished, ${ABANDONED} as abandoned,
  (extract(epoch from now() - created_at) * 1000)::float8 as age_ms
`;

/** Oldest first. The queues' depths bound them. */
export function listFetches(db: Queries): Promise<readonly Fetch[]> {
  return db.any(sql.prepared('list_fetches', fetchRow)`
    select ${COLUMNS} from media_fetches order by id
  `);
}

/** Removes the fetches that nobody waits for, and returns them. */
export function dropAbandonedFetches(database: Database): Promise<readonly Fetch[]> {
  return inTurn(database, (tx) =>
    tx.any(sql.type(fetchRow)`delete from media_fetches where ${ABANDONED} returning ${COLUMNS}`),
  );
}

/** By the job's id, so that of several bots that saw the same thing only one acts on it. */
async function change(db: Queries, jobId: string, to: FragmentSqlToken): Promise<boolean> {
  const { rowCount } = await db.query(statement`
    update media_fetches set ${to} where job_id = ${jobId} and result is null
  `);
  return rowCount > 0;
}

export function markQueued(db: Queries, jobId: string): Promise<boolean> {
  return change(db, jobId, sql.fragment`queued = true`);
}

export function recordProgress(
  db: Queries,
  jobId: string,
  progress: JobProgress | null,
): Promise<boolean> {
  return change(db, jobId, sql.fragment`progress = ${progress && sql.jsonb(progress)}`);
}

export function recordResult(db: Queries, jobId: string, result: JobResult): Promise<boolean> {
  return change(db, jobId, sql.fragment`result = ${sql.jsonb(result)}`);
}

/** Gives the fetch a new job, which is yet to be queued. */
export function startOver(db: Queries, jobId: string): Promise<boolean> {
  return change(
    db,
    jobId,
    sql.fragment`job_id = gen_random_uuid(), queued = false, progress = null, tries = tries + 1`,
  );
}

/** For a finished fetch whose file has gone from the spool, as after a restore. */
export async function forgetResult(db: Queries, jobId: string): Promise<void> {
  await db.query(statement`
    update media_fetches set result = null where job_id = ${jobId} and result ->> 'kind' = 'done'
  `);
}
