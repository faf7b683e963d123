import type { ByteRange } from './byte-ranges.ts';
import type { Draft } from './draft.ts';
import { isHolder, type Claimant, type NamedAttempt } from './holder.ts';
import type { Link } from './link.ts';
import { refuse, whyNotFree, type Refusal, type RefusalReason } from './refusal.ts';

export function budgetBytes({ sizeBytes, terms }: Link): number {
  return Math.floor(sizeBytes * terms.budgetTimesSize) + terms.budgetPlusBytes;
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
  if (sentAt !== null) {
    const startsOver = range?.[0] === 0;
    if (startsOver && attempt.repeats >= terms.settleRepeats) return 'spent';
    if (terms.settleWindowMs === 0 || now >= sentAt + terms.settleWindowMs) return 'spent';
  }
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

/** Decides whether a request to an attempt's URL may go on. Changes nothing but the journal. */
export function admit(draft: Draft, named: NamedAttempt, claimant: Claimant): Admitted | Refusal {
  const reason = isHolder(named, claimant) ? whyNotAdmitted(draft.link, named.id) : 'not-holder';
  if (reason) return refuse(draft, reason, claimant, named.id);
  return { kind: 'admitted', link: draft.link, attemptId: named.id };
}
