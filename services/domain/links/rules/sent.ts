/**
 * Decides when a link is `sent`: once the ranges that its attempt has written cover the file.
 *
 * An issuer saves a stream's position only every few seconds. If it dies, the stream is *lost*: it
 * stopped somewhere between its saved `position` and its `granted` offset, and the record may have
 * a *gap* there. Only the holder knows where it stopped, so its next request is the evidence. For
 * example, with 1 MB saved and 5 MB granted, a resume at 3 MB shows that the bytes from 1 to 3 MB
 * arrived. A resume at 9 MB shows nothing about the bytes past 5 MB, which the stream was not
 * allowed to write.
 */
import type { Requester } from '../../../platform/http/requester.ts';
import type { Attempt, Link, LostStream } from '../link.ts';
import { addRange, bytesIn, type ByteRange } from './byte-ranges.ts';
import { oweNotice, record, type LinkChange } from './link-change.ts';

/** The `reason` of a `sent` event whose record has a gap. Other `sent` events have no reason. */
type GapReason = 'resumed-past-gap' | 'gap-not-asked-for';

/**
 * How long to wait for the holder to resume, in leases: 75 s by default. Android's download manager
 * makes its first retry within 60 s.
 */
const LEASES_TO_COME_BACK = 5;

/** Records, on a stream that may be lost, that the holder has made a new request from `offset`. */
export function noteResume(stream: LostStream, offset: number): void {
  if (offset > stream.granted) stream.passed = true;
  else if (offset >= stream.start) stream.resumedAt = Math.max(stream.resumedAt ?? 0, offset);
}

const resumedUpTo = ({ resumedAt }: LostStream): number => resumedAt ?? 0;

/**
 * How far a lost stream probably got. If the holder resumed it, that is the offset of the resume.
 * If not, the stream is presumed to have written its whole grant in two cases: the grant included
 * the file's last byte, or the holder went on to a later part of the file.
 */
function presumedUpTo({ resumedAt, granted, passed }: LostStream, link: Link): number {
  return resumedAt ?? (passed || granted === link.sizeBytes ? granted : 0);
}

/** Whether the file is covered, if each lost stream is taken to have reached `upTo`. */
function isCovered(
  link: Link,
  { written, lost }: Attempt,
  upTo: (stream: LostStream, link: Link) => number,
): boolean {
  const ranges = lost
    .map((stream): ByteRange => [stream.position, Math.max(stream.position, upTo(stream, link))])
    .reduce(addRange, written);
  return bytesIn(ranges) === link.sizeBytes;
}

/**
 * When the link will become `sent` if the holder does not ask for the bytes in a gap. Null if the
 * link is not waiting for that.
 */
export function gapDeadline(link: Link): number | null {
  const { attempt, sentAt, revokedAt, terms } = link;
  // The holder of a revoked link cannot come back, so its silence proves nothing.
  if (!attempt || sentAt !== null || revokedAt !== null || attempt.streams.length > 0) return null;
  if (!isCovered(link, attempt, presumedUpTo)) return null;
  return attempt.lastStreamEndedAt + LEASES_TO_COME_BACK * terms.leaseMs;
}

/** Whether `sent` was inferred from the holder's behaviour, because the record has a gap. */
export function isSentWithGap({ sentAt, attempt, sizeBytes }: Link): boolean {
  return sentAt !== null && attempt !== null && bytesIn(attempt.written) < sizeBytes;
}

/** Journals `sent` if it has become true. */
export function concludeSent(change: LinkChange, attempt: Attempt, by?: Requester): void {
  const { link } = change;
  if (link.sentAt !== null) return;
  const unrecordedBytes = link.sizeBytes - bytesIn(attempt.written);
  let reason: GapReason | undefined;
  if (unrecordedBytes > 0) {
    if (isCovered(link, attempt, resumedUpTo)) reason = 'resumed-past-gap';
    else if (link.now >= (gapDeadline(link) ?? Infinity)) reason = 'gap-not-asked-for';
    else return;
  }
  link.sentAt = link.now;
  oweNotice(change);
  const gap = reason && { reason, details: { unrecordedBytes } };
  record(change, { type: 'sent', bytes: link.sizeBytes, ...gap, ...by });
}
