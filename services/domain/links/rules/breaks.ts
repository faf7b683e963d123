import type { Requester } from '../../../platform/http/requester.ts';
import { breakFacts } from './broken-bundle.ts';
import { bytesIn, type ByteRange } from './byte-ranges.ts';
import { oweNotice, record, type LinkChange } from './link-change.ts';
import type { Attempt, IssuerRun, Link, Stream } from '../link.ts';
import { concludeSent } from './sent.ts';
import { LONG_OUTAGE_MS, noteDoubt, silenceDeadline } from './silence.ts';

/** Breaks that are the server's fault. They count against neither `retryCap` nor the budget. */
const SERVER_FAULTS = ['issuer-died', 'issuer-stopped', 'database-down', 'unreadable'] as const;

/** The `reason` of an `interrupted` event. */
export type BreakReason =
  | (typeof SERVER_FAULTS)[number]
  | 'connection-closed'
  | 'lease-lapsed'
  | 'stalled'
  | 'budget'
  | 'revoked'
  | 'superseded';

/** A request whose stream writes this many new bytes does not count against the budget. */
const STEP_BYTES = 64 * 1024;

export const hasAdvanced = ({ newBytes }: Stream): boolean => newBytes >= STEP_BYTES;

const isServerFault = (reason: BreakReason | undefined): boolean =>
  SERVER_FAULTS.some((fault) => fault === reason);

/** Whether a stream is open, or the attempt is still expected to fetch more. */
export function hasLease({ attempt, sentAt }: Link): boolean {
  return attempt !== null && (attempt.streams.length > 0 || (!attempt.broken && sentAt === null));
}

/** When the sweep next has something to do for the link, if ever. */
export function nextDeadline(link: Link): number | null {
  if (!link.attempt || !hasLease(link)) return silenceDeadline(link);
  const { streams, leaseUntil } = link.attempt;
  return streams.length > 0 ? Math.min(...streams.map((stream) => stream.leaseUntil)) : leaseUntil;
}

/** Whether a new claim may overtake the link's attempt. Until one does, the attempt may go on. */
export function isStalled({ state, attempt, now }: Link): boolean {
  if (state !== 'busy' || !attempt || attempt.streams.length === 0) return false;
  // Each stream that finishes renews the attempt's lease. So a browser that has one stalled stream,
  // but is still fetching other ranges, does not count as stalled.
  return attempt.leaseUntil <= now && attempt.streams.every(({ stalled }) => stalled);
}

const hasRetryLeft = ({ returns, terms }: Link): boolean => returns < terms.retryCap;

/** Whether a break on the client's side would now make a busy link exhausted rather than free. */
export const wouldExhaust = (link: Link): boolean => !link.attempt?.failed && !hasRetryLeft(link);

/**
 * Records a break: the attempt has no open stream, and has not finished. A busy link becomes free
 * again, or exhausted if it has already had `retryCap` returns. The event counts `written` bytes.
 */
export function interrupt(
  change: LinkChange,
  attempt: Attempt,
  reason: BreakReason,
  by?: Requester,
  written: readonly ByteRange[] = attempt.written,
): void {
  const { link } = change;
  attempt.broken = true;
  record(
    change,
    { type: 'interrupted', reason, bytes: bytesIn(written), ...by },
    breakFacts(attempt, written),
  );
  if (link.state === 'spent' && link.sentAt === null) oweNotice(change);
  if (link.state !== 'busy') return;
  if (attempt.failed || isServerFault(reason) || link.revokedAt !== null) {
    link.state = 'free';
  } else if (hasRetryLeft(link)) {
    link.state = 'free';
    link.returns += 1;
    attempt.charged = true;
  } else {
    link.state = 'exhausted';
    oweNotice(change);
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
  attempt.quietSince = link.now;
  if (reason && reason !== 'issuer-died' && attempt.lost.length > 0) noteDoubt(change);
  if (!reason) attempt.leaseUntil = link.now + link.terms.leaseMs;
  if (stream.copy === 'first' && stream.position < link.sizeBytes) attempt.copied = false;
  if (isServerFault(reason)) {
    attempt.failed = true;
    if (!hasAdvanced(stream)) attempt.requests -= 1;
    if (stream.copy === 'repeat') attempt.repeats -= 1;
  } else {
    attempt.bytes += bytes;
  }
  if (reason === 'issuer-died' && link.sentAt === null) {
    const { id, start, position, granted, resumedAt, passed } = stream;
    attempt.lost.push({ id, start, position, granted, resumedAt, passed });
    concludeSent(change, attempt);
  }

  // A browser aborts some of its parallel ranges on purpose, so there is no break while another
  // stream is open.
  if (attempt.streams.length > 0) return;
  if (link.sentAt !== null) {
    if (reason && stream.late)
      interrupt(change, attempt, reason, by, [[stream.start, stream.position]]);
    return;
  }
  // The holder may have the whole file although `sent` is not recorded, for example if the issuer
  // died before reporting its last writes. So update the link's message in the chat now.
  const mayBeOut = reason === 'issuer-died' && link.state === 'spent';
  if (mayBeOut || attempt.written.at(-1)?.[1] === link.sizeBytes) oweNotice(change);
  if (reason) interrupt(change, attempt, reason, by);
  else if (attempt.requests >= link.terms.budgetRequests) interrupt(change, attempt, 'budget', by);
}

/**
 * Ends the streams and the attempt whose leases have run out. The ledger calls it before every
 * rule, so a request sees the result without waiting for the periodic sweep.
 */
export function lapseLeases(change: LinkChange): void {
  const { attempt, now } = change.link;
  if (!attempt) return;
  // Only an outage leaves a deadline unattended for so long.
  if (now - (nextDeadline(change.link) ?? now) > LONG_OUTAGE_MS) noteDoubt(change);
  for (const stream of attempt.streams) {
    if (stream.leaseUntil <= now) dropStream(change, attempt, stream, 'issuer-died');
  }
  if (hasLease(change.link) && attempt.streams.length === 0 && attempt.leaseUntil <= now) {
    interrupt(change, attempt, 'lease-lapsed');
  }
}

/** Ends the streams of a restarted issuer's earlier run, without waiting for their leases. */
export function dropEarlierRun(change: LinkChange, attempt: Attempt, current: IssuerRun): void {
  for (const stream of attempt.streams) {
    const { issuer } = stream;
    const isDead = issuer?.socket === current.socket && issuer.run !== current.run;
    if (isDead) dropStream(change, attempt, stream, 'issuer-died');
  }
}

/** For a file that could not be read before a stream opened: the break is the server's fault. */
export function noteUnreadable(change: LinkChange, attemptId: string, by: Requester): void {
  const { attempt, state } = change.link;
  noteDoubt(change);
  if (attempt?.id !== attemptId || state !== 'busy') return;
  change.changed = true;
  attempt.failed = true;
  if (attempt.streams.length === 0) interrupt(change, attempt, 'unreadable', by);
}
