/**
 * An issuer may die after it has spent a link and before it has recorded the last byte. A holder
 * that got the file then asks for nothing more, but neither does one that has lost its network.
 *
 * Such a silence is journalled as `sent` with the reason `gap-not-asked-for`. That is a presumption,
 * so nothing acts on it: the link has no `sentAt`, the holder may still resume, and the document
 * stays outstanding until it is really sent or the client confirms it.
 */
import type { Link, LostStream } from '../link.ts';
import { bytesIn } from './byte-ranges.ts';
import { record, type LinkChange } from './link-change.ts';
import { isCovered, ownSize } from './sent.ts';

const LEASES_TO_COME_BACK = 5;
/** Android's download manager retries after 30 to 60 s, however short the lease is. */
const ANDROID_COMES_BACK_MS = 75_000;
/** After an outage this long, a browser may have given up or be backing off for minutes. */
export const LONG_OUTAGE_MS = 60_000;

/**
 * A holder that got all it wanted from a stream never resumes it. That is likely if the stream had
 * the file's last byte, or if the holder came back only for a later part of the file.
 */
function presumedUpTo({ resumedAt, granted, passed }: LostStream, link: Link): number {
  return resumedAt ?? (passed || granted === link.sizeBytes ? granted : 0);
}

function timeToComeBack({ attempt, terms }: Link): number {
  const leasesMs = LEASES_TO_COME_BACK * terms.leaseMs;
  return attempt?.android ? Math.max(leasesMs, ANDROID_COMES_BACK_MS) : leasesMs;
}

/** When the holder's silence will be journalled as `sent`, if the link is waiting for that. */
export function silenceDeadline(link: Link): number | null {
  const { attempt, sentAt, revokedAt, expiresAt, terms } = link;
  if (!attempt || attempt.silence !== null || attempt.streams.length > 0) return null;
  if (sentAt !== null || !isCovered(link, attempt, presumedUpTo)) return null;
  const deadline = attempt.quietSince + timeToComeBack(link);
  const canComeBack = revokedAt === null && deadline <= expiresAt + terms.settleWindowMs;
  return canComeBack ? deadline : null;
}

/** Notes a sign that the client may lack the file, such as a visit to the spent link's page. */
export function noteDoubt(change: LinkChange): void {
  const { attempt, state, sentAt } = change.link;
  if (state !== 'spent' || sentAt !== null || attempt?.silence !== null) return;
  attempt.silence = 'doubted';
  change.changed = true;
}

/**
 * Journals the silence once it has lasted. It counts only while the holder could have been
 * answered: `servingMs` is for how long this issuer has worked without a break.
 */
export function judgeSilence(change: LinkChange, servingMs: number): void {
  const { link } = change;
  const { attempt, now, sizeBytes } = link;
  if (!attempt || now < (silenceDeadline(link) ?? Infinity)) return;
  if (servingMs < timeToComeBack(link)) {
    attempt.quietSince = now - servingMs;
    change.changed = true;
    return;
  }
  attempt.silence = 'journalled';
  const details = { unrecordedBytes: sizeBytes - bytesIn(attempt.written) };
  record(change, { type: 'sent', bytes: sizeBytes, reason: 'gap-not-asked-for', details }, ownSize);
}
