import type { Requester } from '../../../platform/http/requester.ts';
import { budgetBytes, mayRepeat, startsOver, whyNotAdmitted } from './admission.ts';
import { dropStream, interrupt, noteWritten, type BreakReason } from './breaks.ts';
import { record, type LinkChange } from './link-change.ts';
import type { Attempt, Link, Stream } from '../link.ts';
import { refuse, type Refusal } from './refusal.ts';

/** A stream's progress, as the issuer that writes it reports it. */
export interface StreamReport {
  id: string;
  attemptId: string;
  start: number;
  end: number;
  /** Every byte before this has been handed to the connection. */
  position: number;
  by: Requester;
}

export interface Grant {
  kind: 'granted';
  /** The stream may write every byte before this. */
  upTo: number;
}

export interface Cut {
  kind: 'cut';
  reason: BreakReason;
}

const MIN_GRANT_BYTES = 4 << 20;

function unusedBudget(link: Link, { streams, bytes }: Attempt): number {
  const reserved = streams.reduce((total, { granted, start }) => total + granted - start, 0);
  return budgetBytes(link) - bytes - reserved;
}

function countRepeat(change: LinkChange, attempt: Attempt, stream: Stream, by: Requester): void {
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
 * Lets a stream write up to the offset `needed`, and a slice further so that it need not ask for
 * every block. Returns false if it may not. Granting in slices keeps parallel streams within the
 * byte budget, without charging each `Range: bytes=N-` for the whole rest of the file. A slice
 * never includes the file's last byte, because granting that byte spends the link.
 */
function grant(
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

/**
 * Adds a stream to its attempt. If the attempt was broken, this resumes it: an unspent link is busy
 * again, and the break no longer counts against `retryCap`.
 */
function addStream(change: LinkChange, attempt: Attempt, report: StreamReport): Stream {
  const { link } = change;
  const { id, start, end, position, by } = report;
  const leaseUntil = link.now + link.terms.leaseMs;
  const late = link.sentAt !== null;
  const stream = { id, start, end, position, granted: position, leaseUntil, late, copy: null };
  if (startsOver(link, attempt, position)) {
    countRepeat(change, attempt, stream, by);
  } else if (late || attempt.broken || (link.state === 'spent' && attempt.streams.length === 0)) {
    record(change, { type: 'resumed', details: { from: position }, ...by });
  }
  if (link.state !== 'spent') link.state = 'busy';
  if (attempt.charged) link.returns -= 1;
  attempt.broken = attempt.charged = attempt.failed = false;
  attempt.requests += 1;
  attempt.streams.push(stream);
  change.changed = true;
  return stream;
}

/** Opens a stream, and grants its first write, which ends at the offset `needed`. */
export function openStream(
  change: LinkChange,
  report: StreamReport,
  needed: number,
): Grant | Refusal {
  const { link } = change;
  const { attemptId, start, end, by } = report;
  const reason = whyNotAdmitted(link, attemptId, [start, end]);
  const attempt = link.attempt!;
  if (!reason && needed - start <= unusedBudget(link, attempt)) {
    const stream = addStream(change, attempt, report);
    grant(change, attempt, stream, needed, by);
    return { kind: 'granted', upTo: stream.granted };
  }
  if (reason === 'budget' && link.state === 'busy' && attempt.streams.length === 0) {
    interrupt(change, attempt, 'budget', by);
  }
  return refuse(change, reason ?? 'budget', by, attemptId);
}

/** Renews a stream's lease, records its progress, and grants it bytes up to `needed`. */
export function renewStream(change: LinkChange, report: StreamReport, needed: number): Grant | Cut {
  const { attempt, revokedAt, terms, now } = change.link;
  if (revokedAt !== null) return { kind: 'cut', reason: 'revoked' };
  if (attempt?.id !== report.attemptId) return { kind: 'cut', reason: 'superseded' };
  // A live stream is dropped if its lease lapses, as during an outage of Postgres. Add it back.
  const stream =
    attempt.streams.find(({ id }) => id === report.id) ?? addStream(change, attempt, report);
  stream.leaseUntil = now + terms.leaseMs;
  stream.position = report.position;
  noteWritten(change, attempt, [report.start, report.position], report.by);
  if (!grant(change, attempt, stream, needed, report.by)) return { kind: 'cut', reason: 'budget' };
  return { kind: 'granted', upTo: stream.granted };
}

/** Closes a stream. `reason` is given only if it ended early. Closing it twice does no harm. */
export function closeStream(change: LinkChange, report: StreamReport, reason?: BreakReason): void {
  const { attempt } = change.link;
  if (attempt?.id !== report.attemptId) return;
  noteWritten(change, attempt, [report.start, report.position], report.by);
  const stream = attempt.streams.find(({ id }) => id === report.id);
  if (!stream) return;
  stream.position = report.position;
  dropStream(change, attempt, stream, reason, report.by);
}
