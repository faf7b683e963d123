/**
 * Decides when a link is `sent`: once the ranges that its attempt has written cover the file.
 *
 * An issuer saves a stream's position only every few seconds. If it dies, the stream is *lost*: it
 * stopped somewhere between its saved `position` and its `granted` offset, and the record may have
 * a *gap* there. Only the holder knows where it stopped, so its next request is the evidence. For
 * example, with 1 MB saved and 5 MB granted, a resume at 3 MB shows that the bytes from 1 to 3 MB
 * arrived. A resume at 9 MB shows nothing about the bytes past 5 MB, which the stream was not
 * allowed to write.
 * For a holder that makes no further request, see silence.ts.
 */
import type { Requester } from '../../../platform/http/requester.ts';
import type { BundleEntry } from '../bundles/bundle.ts';
import type { Attempt, Link, LostStream } from '../link.ts';
import { addRange, bytesIn, type ByteRange } from './byte-ranges.ts';
import { oweNotice, record, type LinkChange } from './link-change.ts';

/** Records, on a stream that may be lost, that the holder has made a new request from `offset`. */
export function noteResume(stream: LostStream, offset: number): void {
  if (offset > stream.granted) stream.passed = true;
  else if (offset >= stream.start) stream.resumedAt = Math.max(stream.resumedAt ?? 0, offset);
}

const resumedUpTo = ({ resumedAt }: LostStream): number => resumedAt ?? 0;

/** Whether the file is covered, if each lost stream is taken to have reached `upTo`. */
export function isCovered(
  link: Link,
  { written, lost }: Attempt,
  upTo: (stream: LostStream, link: Link) => number,
): boolean {
  const ranges = lost
    .map((stream): ByteRange => [stream.position, Math.max(stream.position, upTo(stream, link))])
    .reduce(addRange, written);
  return bytesIn(ranges) === link.sizeBytes;
}

/** Whether `sent` was inferred from the holder's behaviour, because the record has a gap. */
export function isSentWithGap({ sentAt, attempt, sizeBytes }: Link): boolean {
  return sentAt !== null && attempt !== null && bytesIn(attempt.written) < sizeBytes;
}

/** In a bundle, each document's `sent` has that document's size. */
export const ownSize = ({ sizeBytes }: BundleEntry): { bytes: number } => ({ bytes: sizeBytes });

/** Journals `sent` if it has become true. */
export function concludeSent(change: LinkChange, attempt: Attempt, by?: Requester): void {
  const { link } = change;
  if (link.sentAt !== null) return;
  if (!isCovered(link, attempt, resumedUpTo)) return;
  const unrecordedBytes = link.sizeBytes - bytesIn(attempt.written);
  link.sentAt = link.now;
  oweNotice(change);
  const gap = unrecordedBytes > 0 && { reason: 'resumed-past-gap', details: { unrecordedBytes } };
  record(change, { type: 'sent', bytes: link.sizeBytes, ...gap, ...by }, ownSize);
}
