import type { ByteRange } from './byte-ranges.ts';
import type { LinkChange } from './link-change.ts';
import { isHolder, type Claimant, type NamedAttempt } from './holder.ts';
import type { Attempt, Link } from '../link.ts';
import { refuse, whyNotFree, type Refusal, type RefusalReason } from './refusal.ts';

export function budgetBytes({ sizeBytes, terms }: Link): number {
  return Math.floor(sizeBytes * terms.budgetTimesSize) + terms.budgetPlusBytes;
}

/** Whether a request from this offset asks for the file a second time. */
export function startsOver(link: Link, attempt: Attempt, start: number): boolean {
  return start === 0 && (link.sentAt !== null || attempt.copied);
}

export function mayRepeat({ terms }: Link, attempt: Attempt): boolean {
  return terms.settleWindowMs > 0 && attempt.repeats < terms.settleRepeats;
}

/** Why an attempt's holder may not ask for this range now, or, given none, for anything at all. */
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

/** Spares a download one read. Opening its stream checks everything but the holder again. */
export function admitOnGuess(link: Link | undefined, claimant: Claimant): Admitted | undefined {
  if (!link?.attempt || claimant.looksOnly || !isHolder(link.attempt, claimant)) return undefined;
  const attemptId = link.attempt.id;
  return whyNotAdmitted(link, attemptId) ? undefined : { kind: 'admitted', link, attemptId };
}

/** Decides whether a request to an attempt's URL may go on. Changes nothing but the journal. */
export function admit(
  change: LinkChange,
  named: NamedAttempt,
  claimant: Claimant,
): Admitted | Refusal {
  const reason = isHolder(named, claimant) ? whyNotAdmitted(change.link, named.id) : 'not-holder';
  if (reason) return refuse(change, reason, claimant, named.id);
  return { kind: 'admitted', link: change.link, attemptId: named.id };
}
