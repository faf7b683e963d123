import { z } from 'zod';
import { duration, size } from '../../platform/config/quantities.ts';

/** The policy in milliseconds and bytes. A link keeps the terms that it was issued under. */
export const linkTerms = z.object({
  ttlMs: z.number(),
  retryCap: z.number(),
  reissueCount: z.number(),
  reissueWindowMs: z.number(),
  leaseMs: z.number(),
  settleWindowMs: z.number(),
  settleRepeats: z.number(),
  budgetRequests: z.number(),
  budgetTimesSize: z.number(),
  budgetPlusBytes: z.number(),
});
export type LinkTerms = z.output<typeof linkTerms>;

/** `policies/links.yaml` */
export const linksPolicy = z
  .strictObject({
    version: z.literal(1),
    ttl: duration(),
    retryCap: z.int().min(0).max(100),
    reissueLimit: z.strictObject({ count: z.int().min(0), per: duration() }),
    lease: duration('1s', '1h'),
    settleWindow: duration('0s', '1d'),
    settleRepeats: z.int().min(0).max(100),
    attemptBudget: z.strictObject({
      requests: z.int().min(1).max(10_000),
      timesSize: z.number().min(1).max(100),
      plus: size('0B'),
    }),
  })
  .transform((policy): LinkTerms => ({
    ttlMs: policy.ttl,
    retryCap: policy.retryCap,
    reissueCount: policy.reissueLimit.count,
    reissueWindowMs: policy.reissueLimit.per,
    leaseMs: policy.lease,
    settleWindowMs: policy.settleWindow,
    settleRepeats: policy.settleRepeats,
    budgetRequests: policy.attemptBudget.requests,
    budgetTimesSize: policy.attemptBudget.timesSize,
    budgetPlusBytes: policy.attemptBudget.plus,
  }));
