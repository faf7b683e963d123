import { randomUUID } from 'node:crypto';
import { whyNotAdmitted } from './admission.ts';
import { interrupt } from './breaks.ts';
import { hasLetDocumentOut } from './broken-bundle.ts';
import { record, type LinkChange } from './link-change.ts';
import { androidGrace, isHolder, networkOf, type Claimant, type NamedAttempt } from './holder.ts';
import type { Link } from '../link.ts';
import { refuse, whyNotFree, type Refusal, type Visitor } from './refusal.ts';
import { noteDoubt } from './silence.ts';

export interface Offer {
  kind: 'offer';
  link: Link;
}

export interface Claimed {
  kind: 'claimed';
  link: Link;
}

/** What the landing page shows. Looking never changes the link's state. */
export function look(change: LinkChange, visitor: Visitor): Offer | Refusal {
  const reason = whyNotFree(change.link);
  return reason ? refuse(change, reason, visitor) : { kind: 'offer', link: change.link };
}

/**
 * Starts an attempt on a link that is free or stalled. If the same form was posted before, as by a
 * double tap, `earlier` is the attempt that it started. Its holder is led back to that attempt or,
 * if it is over, to the landing page.
 */
export function claim(
  change: LinkChange,
  secretHash: string,
  earlier: NamedAttempt | undefined,
  claimant: Claimant,
): Claimed | Offer | Refusal {
  const { link } = change;
  if (earlier) {
    if (!isHolder(earlier, claimant, link.now)) {
      return refuse(change, 'not-holder', claimant, earlier.id);
    }
    noteDoubt(change);
    const isOver = whyNotAdmitted(link, earlier.id, [0, link.sizeBytes]) !== undefined;
    return isOver ? look(change, claimant) : { kind: 'claimed', link };
  }

  const reason = whyNotFree(link);
  if (reason) return refuse(change, reason, claimant);
  // A link that is still busy here has stalled. Its streams are cut at their issuer's next report.
  if (link.state === 'busy') interrupt(change, link.attempt!, 'stalled');
  const { address, userAgent } = claimant;
  link.state = 'busy';
  link.attempt = {
    id: randomUUID(),
    secretHash,
    network: networkOf(address),
    android: androidGrace(userAgent, link.now),
    leaseUntil: link.now + link.terms.leaseMs,
    streams: [],
    lost: [],
    quietSince: 0,
    silence: null,
    written: [],
    bytes: 0,
    requests: 0,
    copied: false,
    repeats: 0,
    broken: false,
    charged: false,
    failed: false,
    followsPartialCopy: hasLetDocumentOut(link),
  };
  change.newAttempts.push(link.attempt);
  record(change, { type: 'claimed', address, userAgent });
  return { kind: 'claimed', link };
}
