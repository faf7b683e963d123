import type { ByteRange } from './byte-ranges.ts';
import type { LinkChange } from './link-change.ts';
import { isHolder, type Claimant, type NamedAttempt } from './holder.ts';
import type { Attempt, Link } from '../link.ts';
import { refuse, whyNotFree, type Refusal, type RefusalReason } from './refusal.ts';

export function budgetBytes({ sizeBytes, terms }: Link): number {
  return Math.floor(sizeBytes * terms.budgetTimesSize) + terms.budgetPlusBytes;
}

/** Whether a download from this offset fetches the file a second time, and so is a repeat. */
export function startsOver(link: Link, attempt: Attempt, start: number): boolean {
  return start === 0 && (link.sentAt !== null || attempt.copied);
}

export function mayRepeat({ terms }: Link, attempt: Attempt): boolean {
  return terms.settleWindowMs > 0 && attempt.repeats < terms.settleRepeats;
}

/**
 * Why the holder may not fetch this range now, or undefined if it may. Without `range`, it checks
 * whether the holder may fetch anything at all.
 */
export function whyNotAdmitted(
  link: Link,
  attemptId: string,
  range?: ByteRange,
): RefusalReason | undefined {
  const { attempt, terms, now, sentAt } = link;
  if (link.revokedAt !== null) return 'revoked';
  if (attempt?.id !== attemptId) return whyNotFree(link) ?? 'superseded';
  if (range && startsOver(link, attempt, range[0]) && !mayRepeat(link, attempt)) return 'spent';
  if (sentAt !== null && now >= sentAt + terms.settleWindowMs) return 'spent';
  if (now >= link.expiresAt + terms.settleWindowMs) return sentAt === null ? 'expired' : 'spent';
  const wanted = range ? range[1] - range[0] : 1;
  if (attempt.requests >= terms.budgetRequests || attempt.bytes + wanted > budgetBytes(link)) {
    return sentAt === null ? 'budget' : 'spent';
  }
  return undefined;
}

export interface Admitted {
  kind: 'admitted';
  link: Link;
  attemptId: string;
}

/**
 * Like `admit`, but on a cached link, to save a database read. Undefined means "call `admit`". A
 * stale link does no harm, because `openStream` checks the state again.
 */
export function admitFromCache(link: Link | undefined, claimant: Claimant): Admitted | undefined {
  if (!link?.attempt || claimant.looksOnly) return undefined;
  if (!isHolder(link.attempt, claimant, link.now)) return undefined;
  const attemptId = link.attempt.id;
  return whyNotAdmitted(link, attemptId) ? undefined : { kind: 'admitted', link, attemptId };
}

/** Decides whether an HTTP request to an attempt's URL may go on. Only a refusal is journalled. */
export function admit(
  change: LinkChange,
  named: NamedAttempt,
  claimant: Claimant,
): Admitted | Refusal {
  const { link } = change;
  const isHeld = isHolder(named, claimant, link.now);
  const reason = isHeld ? whyNotAdmitted(link, named.id) : 'not-holder';
  if (reason) return refuse(change, reason, claimant, named.id);
  return { kind: 'admitted', link, attemptId: named.id };
}
