import type { Requester } from '../../../platform/http/requester.ts';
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
 * Lets a stream write the file's last byte. This is the one place where a link becomes spent.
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
 * slice never includes the file's last byte, because granting that byte spends the link.
 */
export function grant(
  change: LinkChange,
  attempt: Attempt,
  stream: Stream,
  needed: number,
  by: Requester,
): boolean {
  const { sizeBytes } = change.link;
  if (needed <= stream.granted) return true;
  const affordable = stream.granted + unusedBudget(change.link, attempt);
  if (needed > affordable) return false;
  if (needed === sizeBytes && !releaseLastByte(change, attempt, stream, by)) return false;
  const slice = Math.max(MIN_GRANT_BYTES, Math.ceil(sizeBytes / 8));
  stream.granted = Math.max(
    needed,
    Math.min(needed + slice, affordable, stream.end, sizeBytes - 1),
  );
  change.changed = true;
  return true;
}
