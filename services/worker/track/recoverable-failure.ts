import type { JobContext } from '../tools/job-context.ts';
import { JobFailure } from '../tools/job-failure.ts';

/** Returns a failure that another source or upload may make up for, and throws any other. */
export function recoverableFailure(error: unknown, { signal }: JobContext): JobFailure {
  signal.throwIfAborted();
  if (error instanceof JobFailure && error.reason !== 'no-room' && error.reason !== 'fault') {
    return error;
  }
  throw error;
}
