import type { Requester } from '../../../platform/http/requester.ts';
import { startsOver, whyNotAdmitted } from './admission.ts';
import { dropEarlierRun, dropStream, hasAdvanced, interrupt, type BreakReason } from './breaks.ts';
import { addRange, bytesIn } from './byte-ranges.ts';
import { countRepeat, grant, unusedBudget } from './grants.ts';
import { record, type LinkChange } from './link-change.ts';
import type { Attempt, IssuerRun, Stream } from '../link.ts';
import { refuse, type Refusal } from './refusal.ts';
import { concludeSent, noteResume } from './sent.ts';
import { noteDoubt } from './silence.ts';

/** A stream's progress, as the issuer that writes it reports it. */
export interface StreamReport {
  id: string;
  attemptId: string;
  start: number;
  end: number;
  /** Every byte before this has been handed to the connection. */
  position: number;
  stalled: boolean;
  issuer: IssuerRun;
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

/**
 * Adds a stream to its attempt. If the attempt was broken, this resumes it: an unspent link is busy
 * again, and the break no longer counts against `retryCap`.
 */
function addStream(change: LinkChange, attempt: Attempt, report: StreamReport): Stream {
  const { link } = change;
  const { id, start, end, position, stalled, issuer, by } = report;
  const late = link.sentAt !== null;
  const stream: Stream = {
    id,
    start,
    end,
    position,
    granted: position,
    leaseUntil: link.now + link.terms.leaseMs,
    issuer,
    late,
    stalled,
    copy: null,
    newBytes: 0,
    resumedAt: null,
    passed: false,
  };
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

/**
 * Records what a stream has written. `stream` is undefined if the attempt has already dropped it,
 * as after a lapsed lease.
 */
function noteProgress(
  change: LinkChange,
  attempt: Attempt,
  stream: Stream | undefined,
  { id, start, position, stalled, by }: StreamReport,
): void {
  const bytesBefore = bytesIn(attempt.written);
  attempt.written = addRange(attempt.written, [start, position]);
  // The stream may have been presumed lost, but this report gives its true position.
  attempt.lost = attempt.lost.filter((lost) => lost.id !== id);
  if (stream) {
    const wasCounted = !hasAdvanced(stream);
    stream.newBytes += bytesIn(attempt.written) - bytesBefore;
    if (wasCounted && hasAdvanced(stream)) attempt.requests -= 1;
    Object.assign(stream, { position, stalled, resumedAt: null, passed: false });
  }
  change.changed = true;
  concludeSent(change, attempt, by);
}

/** Opens a stream, and grants its first write, which ends at the offset `needed`. */
export function openStream(
  change: LinkChange,
  report: StreamReport,
  needed: number,
): Grant | Refusal {
  const { link } = change;
  const { attemptId, start, end, issuer, by } = report;
  const attempt = link.attempt!;
  dropEarlierRun(change, attempt, issuer);
  const reason = whyNotAdmitted(link, attemptId, [start, end]);
  if (!reason && needed - start <= unusedBudget(link, attempt)) {
    // Note where the holder resumes, as evidence of how far lost streams got (see sent.ts). Streams
    // on other issuers are included: such an issuer may be dead while its leases are still running.
    const elsewhere = attempt.streams.filter((other) => other.issuer?.run !== issuer.run);
    for (const other of [...attempt.lost, ...elsewhere]) {
      noteResume(other, start);
      // It starts before that stream did, and asks for its unrecorded bytes again.
      if (start < other.start && end > other.position) noteDoubt(change);
    }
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
  noteProgress(change, attempt, stream, report);
  if (!grant(change, attempt, stream, needed, report.by)) return { kind: 'cut', reason: 'budget' };
  return { kind: 'granted', upTo: stream.granted };
}

/** Closes a stream. `reason` is given only if it ended early. Closing it twice does no harm. */
export function closeStream(change: LinkChange, report: StreamReport, reason?: BreakReason): void {
  const { attempt } = change.link;
  if (attempt?.id !== report.attemptId) return;
  const stream = attempt.streams.find(({ id }) => id === report.id);
  noteProgress(change, attempt, stream, report);
  if (stream) dropStream(change, attempt, stream, reason, report.by);
}
