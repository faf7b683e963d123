import type { Middleware } from 'koa';
import {
  BackendTerminatedError,
  BackendTerminatedUnexpectedlyError,
  ConnectionError,
  StatementTimeoutError,
} from 'slonik';
import { DeadlineError, withDeadline } from '../platform/deadline.ts';
import { dropUnreadBody } from '../platform/http/multipart.ts';
import { pingPostgres, type Database } from '../platform/postgres/database.ts';
import type { Logger } from '../platform/service/logging.ts';
import { DATABASE_DOWN, Problem, PROBLEM_MEDIA_TYPE, PROBLEMS } from './problems.ts';
import { problemOfRefusal } from './refusal-problems.ts';

const POSTGRES_DISK_FULL = '53100';
const PASSING_FAULTS = [
  BackendTerminatedError,
  BackendTerminatedUnexpectedlyError,
  ConnectionError,
  StatementTimeoutError,
  DeadlineError,
];

async function problemOfFault(error: unknown, database: Database): Promise<Problem> {
  if (error instanceof Error && Reflect.get(error, 'code') === POSTGRES_DISK_FULL) {
    return new Problem('no-room', "The database's disk is full. Free some space and try again.");
  }
  // An outage shows as many kinds of error, so where the kind does not tell, ask Postgres itself.
  const passing =
    PASSING_FAULTS.some((kind) => error instanceof kind) ||
    (await withDeadline(pingPostgres(database), 1_000).then(
      () => false,
      () => true,
    ));
  return passing
    ? new Problem('unavailable', DATABASE_DOWN, { 'Retry-After': '5' })
    : new Problem('fault', "Something unexpected went wrong. The office's log says where.");
}

/** Logs it if it is a fault. */
export async function problemOf(error: unknown, database: Database, log: Logger): Promise<Problem> {
  const refusal = problemOfRefusal(error);
  if (!refusal) log.error({ error }, 'a request failed');
  return refusal ?? problemOfFault(error, database);
}

/** The one place where a refusal or a fault becomes an HTTP answer. */
export function answerProblems(database: Database, log: Logger): Middleware {
  return async (ctx, next) => {
    try {
      await next();
    } catch (error) {
      const problem = await problemOf(error, database, log);
      ctx.status = PROBLEMS[problem.kind].status;
      ctx.set(problem.headers);
      ctx.body = JSON.stringify(problem);
      ctx.type = PROBLEM_MEDIA_TYPE;
    }
    dropUnreadBody(ctx);
  };
}
