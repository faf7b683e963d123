import type { Requester } from '../../../platform/http/requester.ts';
import { addRange, bytesIn, type ByteRange } from './byte-ranges.ts';
import { oweNotice, record, type LinkChange } from './link-change.ts';
import type { Attempt, Link, Stream } from '../link.ts';

/** Breaks that are the server's fault. They count against neither `retryCap` nor the budget. */
const SERVER_FAULTS = ['issuer-died', 'issuer-stopped', 'database-down', 'unreadable'] as const;

/** The `reason` of an `interrupted` event. */
export type BreakReason =
  | (typeof SERVER_FAULTS)[number]
  | 'connection-closed'
  | 'lease-lapsed'
  | 'budget'
  | 'revoked'
  | 'superseded';

const isServerFault = (reason: BreakReason | undefined): boolean =>
  SERVER_FAULTS.some((fault) => fault === reason);

/** Whether a stream is open, or the attempt is still expected to fetch more. */
export function hasLease({ attempt, sentAt }: Link): boolean {
  return attempt !== null && (attempt.streams.length > 0 || (!attempt.broken && sentAt === null));
}

/** When the link's earliest lease ends, if it has one. */
export function leaseEnd(link: Link): number | null {
  if (!link.attempt || !hasLease(link)) return null;
  const { streams, leaseUntil } = link.attempt;
  return streams.length > 0 ? Math.min(...streams.map((stream) => stream.leaseUntil)) : leaseUntil;
}

/** Adds a range to what the attempt has written, and journals `sent` once that covers the file. */
export function noteWritten(
  change: LinkChange,
  attempt: Attempt,
  range: ByteRange,
  by?: Requester,
): void {
  const { link } = change;
  change.changed = true;
  attempt.written = addRange(attempt.written, range);
  if (link.sentAt !== null || bytesIn(attempt.written) < link.sizeBytes) return;
  link.sentAt = link.now;
  oweNotice(change);
  record(change, { type: 'sent', bytes: link.sizeBytes, ...by });
}

/**
 * Records a break: the attempt has no open stream, and has not finished. A busy link becomes free
 * again, or exhausted if it has already had `retryCap` returns.
 */
export function interrupt(
  change: LinkChange,
  attempt: Attempt,
  reason: BreakReason,
  facts: Partial<Requester> & { bytes?: number } = {},
): void {
  const { link } = change;
  attempt.broken = true;
  record(change, { type: 'interrupted', reason, bytes: bytesIn(attempt.written), ...facts });
  if (link.state !== 'busy') return;
  if (attempt.failed || isServerFault(reason) || link.revokedAt !== null) {
    link.state = 'free';
  } else if (link.returns < link.terms.retryCap) {
    link.state = 'free';
    link.returns += 1;
    attempt.charged = true;
  } else {
    link.state = 'exhausted';
  }
}

/** Removes an ended stream from its attempt. `reason` is given only if it ended early. */
export function dropStream(
  change: LinkChange,
  attempt: Attempt,
  stream: Stream,
  reason?: BreakReason,
  by?: Requester,
): void {
  const { link } = change;
  const bytes = stream.position - stream.start;
  change.changed = true;
  attempt.streams = attempt.streams.filter((other) => other !== stream);
  if (stream.copy === 'first' && stream.position < link.sizeBytes) attempt.copied = false;
  if (isServerFault(reason)) {
    attempt.failed = true;
    attempt.requests -= 1;
    if (stream.copy === 'repeat') attempt.repeats -= 1;
  } else {
    attempt.bytes += bytes;
  }

  // A browser aborts some of its parallel ranges on purpose, so only the last can be a break.
  if (attempt.streams.length > 0) return;
  if (link.sentAt !== null) {
    if (reason && stream.late) interrupt(change, attempt, reason, { ...by, bytes });
    return;
  }
  // Once the last byte may have left, the holder may have the whole file even though `sent` is not
  // on record: a dead issuer has not reported its last writes. So the account is told anyway.
  const mayBeOut = reason === 'issuer-died' && link.state === 'spent';
  if (mayBeOut || attempt.written.at(-1)?.[1] === link.sizeBytes) oweNotice(change);
  if (reason) interrupt(change, attempt, reason, by);
  else if (attempt.requests >= link.terms.budgetRequests) interrupt(change, attempt, 'budget', by);
  else attempt.leaseUntil = link.now + link.terms.leaseMs;
}

/** Ends whatever has outlived its lease. Runs before every rule, so nothing waits for the sweep. */
export function lapseLeases(change: LinkChange): void {
  const { attempt, now } = change.link;
  if (!attempt) return;
  for (const stream of attempt.streams) {
    if (stream.leaseUntil <= now) dropStream(change, attempt, stream, 'issuer-died');
  }
  if (hasLease(change.link) && attempt.streams.length === 0 && attempt.leaseUntil <= now) {
    interrupt(change, attempt, 'lease-lapsed');
  }
}

/** For a file that could not be read before a stream opened: the break is the server's fault. */
export function noteUnreadable(change: LinkChange, attemptId: string, by: Requester): void {
  const { attempt, state } = change.link;
  if (attempt?.id !== attemptId || state !== 'busy') return;
  change.changed = true;
  attempt.failed = true;
  if (attempt.streams.length === 0) interrupt(change, attempt, 'unreadable', by);
}
