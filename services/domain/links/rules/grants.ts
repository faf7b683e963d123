import type { Requester } from '../../../platform/http/requester.ts';
import { contentEnd } from '../link-file.ts';
import type { Attempt, Link, Stream } from '../link.ts';
import { budgetBytes, mayRepeat } from './admission.ts';
import { record, type LinkChange } from './link-change.ts';

const MIN_GRANT_BYTES = 4 << 20;

export function unusedBudget(link: Link, { streams, bytes }: Attempt): number {
  const reserved = streams.reduce((total, { granted, start }) => total + granted - start, 0);
  return budgetBytes(link) - bytes - reserved;
}

export function countRepeat(
  change: LinkChange,
  attempt: Attempt,
  stream: Stream,
  by: Requester,
): void {
  stream.copy = 'repeat';
  attempt.repeats += 1;
  record(change, { type: 'repeated', ...by });
}

/**
 * The next offset past `position` that follows a *last byte*. A document has one. A bundle has two,
 * since its last document's is enough to hold them all, with no need for the directory after it.
 */
export function nextLastByte(link: Link, position: number): number {
  const end = contentEnd(link);
  return position < end ? end : link.sizeBytes;
}

/**
 * Lets a stream write a last byte. This is the one place where a link becomes spent.
 *
 * If several streams fetch the whole file at once, the first to get here is the download and the
 * others are repeats. Returns false for a repeat that the policy does not allow.
 */
function releaseLastByte(
  change: LinkChange,
  attempt: Attempt,
  stream: Stream,
  by: Requester,
): boolean {
  const { link } = change;
  if (stream.start === 0 && stream.copy === null) {
    if (!attempt.copied) [attempt.copied, stream.copy] = [true, 'first'];
    else if (mayRepeat(link, attempt)) countRepeat(change, attempt, stream, by);
    else return false;
  }
  if (link.state !== 'spent') {
    link.state = 'spent';
    link.spentAt = link.now;
    record(change, { type: 'spent', ...by });
  }
  return true;
}

/**
 * Lets a stream write up to the offset `needed`, plus a slice so that it need not ask again for
 * every block. Returns false if the budget or the limit on repeats forbids it.
 *
 * Granted bytes are reserved from the budget, which keeps parallel streams within it. Reserving a
 * slice at a time avoids charging each `Range: bytes=N-` for the whole rest of the file. The extra
 * slice never includes a last byte, because granting one spends the link.
 */
export function grant(
  change: LinkChange,
  attempt: Attempt,
  stream: Stream,
  needed: number,
  by: Requester,
): boolean {
  const { link } = change;
  if (needed <= stream.granted) return true;
  const affordable = stream.granted + unusedBudget(link, attempt);
  if (needed > affordable) return false;
  const needsLastByte = needed >= nextLastByte(link, stream.granted);
  if (needsLastByte && !releaseLastByte(change, attempt, stream, by)) return false;
  const slice = Math.max(MIN_GRANT_BYTES, Math.ceil(link.sizeBytes / 8));
  stream.granted = Math.max(
    needed,
    Math.min(needed + slice, affordable, stream.end, nextLastByte(link, needed) - 1),
  );
  change.changed = true;
  return true;
}
