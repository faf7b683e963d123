import type { Requester } from '../../../platform/http/requester.ts';
import { record, type LinkChange } from './link-change.ts';
import { stateOf, type Link } from '../link.ts';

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
  /** The attempt has used its requests or its bytes. */
  'budget',
] as const;
export type RefusalReason = (typeof REFUSAL_REASONS)[number];

export interface Refusal {
  kind: 'refused';
  reason: RefusalReason;
  link: Link;
}

export interface Visitor extends Requester {
  /** A HEAD request, which leaves no trace. */
  looksOnly?: boolean;
}

/** The journal takes this many refusals of each reason for a link. Metrics count them all. */
export const JOURNALLED_REFUSALS = 10;

export function refuse(
  change: LinkChange,
  reason: RefusalReason,
  { address, userAgent, looksOnly }: Visitor,
  attemptId: string | null = null,
): Refusal {
  const { link } = change;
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
  return state === 'free' ? undefined : state;
}
