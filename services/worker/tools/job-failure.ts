import type { FailureReason } from '../../domain/media/job.ts';

const DETAIL_LENGTH = 500;

/** Ends a job with a reason that the bot can put into words. Any other error is a `fault`. */
export class JobFailure extends Error {
  override name = 'JobFailure';
  readonly reason: FailureReason;
  readonly detail: string;

  constructor(reason: FailureReason, output = '') {
    super(reason);
    this.reason = reason;
    this.detail = output.trim().slice(-DETAIL_LENGTH).toWellFormed();
  }
}
