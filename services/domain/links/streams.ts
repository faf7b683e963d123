import type { Requester } from '../../platform/requester.ts';
import { budgetBytes, whyNotAdmitted } from './admission.ts';
import { dropStream, interrupt, noteWritten, type BreakReason } from './breaks.ts';
import { record, type Draft } from './draft.ts';
import type { Attempt, Link, Stream } from './link.ts';
import { refuse, type Refusal } from './refusal.ts';

/** A response as its issuer knows it. */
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

/**
 * Lets a stream write up to `needed`, and a slice further where the budget allows. Slices keep
 * parallel streams within the budget exactly, without charging an open-ended range in full.
 *
 * The file's last byte is granted only when it is needed, and that spends the link.
 */
function grant(
  draft: Draft,
  attempt: Attempt,
  stream: Stream,
  needed: number,
  by: Requester,
): boolean {
  const { link } = draft;
  if (needed <= stream.granted) return true;
  const affordable = stream.granted + unusedBudget(link, attempt);
  if (needed > affordable) return false;
  const slice = Math.max(MIN_GRANT_BYTES, Math.ceil(link.sizeBytes / 8));
  stream.granted = Math.max(
    needed,
    Math.min(needed + slice, affordable, stream.end, link.sizeBytes - 1),
  );
  draft.changed = true;
  if (stream.granted === link.sizeBytes && link.state !== 'spent') {
    link.state = 'spent';
    link.spentAt = link.now;
    record(draft, { type: 'spent', ...by });
  }
  return true;
}

function unusedBudget(link: Link, { streams, bytes }: Attempt): number {
  return streams.reduce(
    (left, { granted, start }) => left - (granted - start),
    budgetBytes(link) - bytes,
  );
}

/** Puts a stream on its attempt. A broken attempt takes back the link, and the return. */
function addStream(draft: Draft, attempt: Attempt, report: StreamReport): Stream {
  const { link } = draft;
  const { id, start, end, position, by } = report;
  const late = link.sentAt !== null;
  if (late && start === 0) {
    attempt.repeats += 1;
    record(draft, { type: 'repeated', ...by });
  } else if (late || attempt.broken) {
    record(draft, { type: 'resumed', details: { from: position }, ...by });
  }
  if (link.state !== 'spent') link.state = 'busy';
  if (attempt.charged) link.returns -= 1;
  attempt.broken = attempt.charged = attempt.failed = false;
  attempt.requests += 1;
  const leaseUntil = link.now + link.terms.leaseMs;
  const stream = { id, start, end, position, granted: position, leaseUntil, late };
  attempt.streams.push(stream);
  draft.changed = true;
  return stream;
}

/** Opens a response whose first write will reach `needed`. */
export function openStream(draft: Draft, report: StreamReport, needed: number): Grant | Refusal {
  const { link } = draft;
  const { attemptId, start, end, by } = report;
  const reason = whyNotAdmitted(link, attemptId, [start, end]);
  const attempt = link.attempt!;
  if (!reason && needed - start <= unusedBudget(link, attempt)) {
    const stream = addStream(draft, attempt, report);
    grant(draft, attempt, stream, needed, by);
    return { kind: 'granted', upTo: stream.granted };
  }
  if (reason === 'budget' && link.state === 'busy' && attempt.streams.length === 0) {
    interrupt(draft, attempt, 'budget', by);
  }
  return refuse(draft, reason ?? 'budget', by, attemptId);
}

/** An open stream's heartbeat, and its way to ask for more. */
export function renewStream(draft: Draft, report: StreamReport, needed: number): Grant | Cut {
  const { attempt, revokedAt, terms, now } = draft.link;
  if (revokedAt !== null) return { kind: 'cut', reason: 'revoked' };
  if (attempt?.id !== report.attemptId) return { kind: 'cut', reason: 'superseded' };
  // A stream that outlived its lease, as when Postgres was away, takes its place again.
  const stream =
    attempt.streams.find(({ id }) => id === report.id) ?? addStream(draft, attempt, report);
  // Most heartbeats only read. They write once a quarter of the lease is gone.
  if (needed > stream.granted || stream.leaseUntil - now < terms.leaseMs * 0.75) {
    stream.leaseUntil = now + terms.leaseMs;
    stream.position = report.position;
    noteWritten(draft, attempt, [report.start, report.position], report.by);
  }
  if (!grant(draft, attempt, stream, needed, report.by)) return { kind: 'cut', reason: 'budget' };
  return { kind: 'granted', upTo: stream.granted };
}

/** Closes a response, broken if there is a reason. Closing it twice does no harm. */
export function closeStream(draft: Draft, report: StreamReport, reason?: BreakReason): void {
  const { attempt } = draft.link;
  if (attempt?.id !== report.attemptId) return;
  noteWritten(draft, attempt, [report.start, report.position], report.by);
  const stream = attempt.streams.find(({ id }) => id === report.id);
  if (!stream) return;
  stream.position = report.position;
  dropStream(draft, attempt, stream, reason, report.by);
}
