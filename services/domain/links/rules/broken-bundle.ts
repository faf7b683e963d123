/**
 * A bundle that breaks halfway is no archive, so its link is free again as after any break. Yet
 * whoever has that half can take whole documents out of it. So the journal says of each document
 * how much of it was written and whether it may have left whole, and the account is told.
 */
import type { NewEvent } from '../../journal/events.ts';
import type { BundleEntry } from '../bundles/bundle.ts';
import { endOf } from '../bundles/zip-layout.ts';
import type { Attempt, Link } from '../link.ts';
import { addRange, bytesIn, type ByteRange } from './byte-ranges.ts';

function bytesOf(entry: BundleEntry, ranges: readonly ByteRange[]): number {
  const within = (offset: number): number => Math.min(Math.max(offset, entry.start), endOf(entry));
  return bytesIn(ranges.map(([start, end]) => [within(start), within(end)]));
}

/** A stream that has not reported its end may have written all that it was granted. */
const mayHaveWritten = ({ written, lost, streams }: Attempt): ByteRange[] =>
  [...lost, ...streams].reduce(
    (all, { start, granted }) => addRange(all, [start, granted]),
    written,
  );

/** What an `interrupted` event says of each document, if it reports these ranges as written. */
export function breakFacts(
  attempt: Attempt,
  written: readonly ByteRange[],
): (entry: BundleEntry) => Pick<NewEvent, 'bytes' | 'details'> {
  const atMost = mayHaveWritten(attempt);
  return (entry) => ({
    bytes: bytesOf(entry, written),
    ...(bytesOf(entry, atMost) === entry.sizeBytes && { details: { mayBeWhole: true } }),
  });
}

/** Whether a whole document may have left in this link's attempt, or in an earlier one. */
export function hasLetDocumentOut({ bundle, attempt }: Link): boolean {
  if (!bundle || !attempt) return false;
  const atMost = mayHaveWritten(attempt);
  return (
    attempt.followsPartialCopy ||
    bundle.entries.some((entry) => bytesOf(entry, atMost) === entry.sizeBytes)
  );
}

/** Whether the account must be told that documents left in a download that was never finished. */
export const hasPartialCopy = (link: Link): boolean =>
  link.state === 'spent' ? link.attempt?.followsPartialCopy === true : hasLetDocumentOut(link);
