import type { Requester } from '../../../platform/http/requester.ts';
import { isStalled, wouldExhaust } from './breaks.ts';
import { record, type LinkChange } from './link-change.ts';
import { stateOf, type Link } from '../link.ts';
import { noteDoubt } from './silence.ts';

export const REFUSAL_REASONS = [
  'busy',
  'spent',
  'exhausted',
  'expired',
  'revoked',
  /** The attempt belongs to somebody else. */
  'not-holder',
  /** A newer claim came after this attempt. */
  'superseded',
  /** The attempt has used up its budget of HTTP requests or of bytes. */
  'budget',
] as const;
export type RefusalReason = (typeof REFUSAL_REASONS)[number];

export interface Refusal {
  kind: 'refused';
  reason: RefusalReason;
  link: Link;
}

export interface Visitor extends Requester {
  /** True for an HTTP HEAD, whose refusal is not journalled. */
  looksOnly?: boolean;
}

/** The most refusals journalled per link and reason, against floods. Metrics count them all. */
export const JOURNALLED_REFUSALS = 10;

export function refuse(
  change: LinkChange,
  reason: RefusalReason,
  { address, userAgent, looksOnly }: Visitor,
  attemptId: string | null = null,
): Refusal {
  const { link } = change;
  if (!looksOnly) noteDoubt(change);
  const journalled = link.refusals[reason] ?? 0;
  if (!looksOnly && journalled < JOURNALLED_REFUSALS) {
    link.refusals[reason] = journalled + 1;
    record(change, { type: 'refused', reason, attemptId, address, userAgent });
  }
  return { kind: 'refused', reason, link };
}

/** Why a new claim would be refused now, if it would. */
export function whyNotFree(link: Link): RefusalReason | undefined {
  const state = stateOf(link);
  if (state === 'busy' && link.now >= link.expiresAt) return 'expired';
  if (state === 'busy' && isStalled(link)) return wouldExhaust(link) ? 'exhausted' : undefined;
  return state === 'free' ? undefined : state;
}
