// A model of a link, written from the contract. It shares no code with the link core.
import { mintSecret } from '../../../services/platform/secrets.ts';
import { AS_BUNDLES } from '../../support/parcels.ts';
import type { Reply } from '../../support/visitor.ts';

/** Larger than all buffers, so that an unread answer stays open short of the last byte. */
export const SIZE = 2_500_000;
export const TERMS = {
  retryCap: 1,
  settleRepeats: 1,
  budgetRequests: 5,
  budgetTimesSize: 100,
  leaseMs: 600_000,
};
const STEP = 65_536;
/** The end of the file, which spends a link. A bundle's includes its last document's last byte. */
const TAIL = AS_BUNDLES ? 1_000 : 1;

type Range = [start: number, end: number];

function bytesIn(ranges: Range[]) {
  let [total, reached] = [0, 0];
  for (const [start, end] of ranges.toSorted(([a], [b]) => a - b)) {
    total += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return total;
}

const further =
  (bytes: number) =>
  (attempt: Attempt): Range => {
    const start = Math.min(bytesIn(attempt.written), SIZE - 2 * STEP);
    return [start, start + bytes];
  };

export const PARTS: Record<string, (attempt: Attempt) => Range> = {
  whole: () => [0, SIZE],
  head: () => [0, SIZE - TAIL],
  tail: () => [SIZE - TAIL, SIZE],
  middle: () => [70_000, 80_000],
  step: further(STEP),
  shortStep: further(STEP - 1),
};

export class Attempt {
  /** Those that count against the budget, and all. */
  requests = 0;
  served = 0;
  repeats = 0;
  charged = false;
  written: Range[] = [];
  /** Once an issuer has died under it: the furthest offset from which it has resumed. */
  resumedAt?: number;
  /** Unread answers with the whole file, oldest first. */
  open: Reply[] = [];
  /** How many of the oldest open answers have stalled. */
  stalled = 0;
  /** Whether it has finished no request for a lease. */
  isIdle = false;
  /** For each open answer, whether it is a repeat. */
  openRepeats: boolean[] = [];
  fileUrl = '';
  nonce = mintSecret();

  stall() {
    [this.stalled, this.isIdle] = [this.open.length, true];
  }
}

export class Link {
  state = 'free';
  returns = 0;
  revoked = false;
  sent = false;
  hasGap = false;
  repeated = 0;
  attempts: Attempt[] = [];
  url = '';
  linkId = 0;

  get current() {
    return this.attempts.at(-1);
  }
  get shown() {
    return this.revoked && this.state !== 'spent' ? 'revoked' : this.state;
  }
  get isStalled() {
    if (this.shown !== 'busy') return false;
    const { isIdle, open, stalled } = this.current;
    return isIdle && open.length > 0 && open.length === stalled;
  }
  get claimStatus() {
    if (this.isStalled) return this.returns < TERMS.retryCap ? 303 : 410;
    return ({ free: 303, busy: 409 } as any)[this.shown] ?? 410;
  }
  /** Returns the answers that it overtakes. */
  claim(attempt: Attempt) {
    if (this.isStalled) this.returns += 1;
    const overtaken = this.current?.open.splice(0) ?? [];
    this.attempts.push(attempt);
    this.state = 'busy';
    return overtaken;
  }
  refusal(attempt: Attempt, start: number) {
    if (attempt !== this.current) return this.claimStatus === 409 ? 409 : 410;
    const repeatsUsed = this.sent && start === 0 && attempt.repeats >= TERMS.settleRepeats;
    const isOver = this.revoked || repeatsUsed || attempt.requests >= TERMS.budgetRequests;
    return isOver ? 410 : undefined;
  }
  begin(attempt: Attempt, start: number) {
    const isRepeat = this.sent && start === 0;
    attempt.requests += 1;
    attempt.repeats += Number(isRepeat);
    this.repeated += Number(isRepeat);
    attempt.openRepeats[attempt.open.length] = isRepeat;
    if (attempt.resumedAt !== undefined) attempt.resumedAt = Math.max(attempt.resumedAt, start);
    if (attempt.charged) this.returns -= 1;
    attempt.charged = false;
    if (this.state !== 'spent') this.state = 'busy';
  }
  finish(attempt: Attempt, range: Range) {
    if (range[1] === SIZE) this.state = 'spent';
    attempt.isIdle = false;
    this.#wrote(attempt, range);
    if (attempt.requests >= TERMS.budgetRequests) this.#letGo(attempt);
  }
  broke(attempt: Attempt, reached: number) {
    attempt.stalled = Math.min(attempt.stalled, attempt.open.length);
    this.#wrote(attempt, [0, reached]);
    this.#letGo(attempt);
  }
  /** The issuers have died, which costs nothing. Returns the answers that were open. */
  loseStreams(attempt: Attempt) {
    attempt.requests -= attempt.open.length;
    attempt.repeats -= attempt.openRepeats.slice(0, attempt.open.length).filter(Boolean).length;
    attempt.resumedAt ??= 0;
    attempt.stalled = 0;
    if (this.state === 'busy') this.state = 'free';
    return attempt.open.splice(0);
  }
  #wrote(attempt: Attempt, range: Range) {
    const before = bytesIn(attempt.written);
    attempt.written.push(range);
    const after = bytesIn(attempt.written);
    if (after - before >= STEP) attempt.requests -= 1;
    if (this.sent) return;
    this.sent = bytesIn([...attempt.written, [0, attempt.resumedAt ?? 0]]) === SIZE;
    this.hasGap = this.sent && after < SIZE;
  }
  #letGo(attempt: Attempt) {
    if (this.state !== 'busy' || this.revoked || attempt.open.length > 0) return;
    attempt.charged = this.returns < TERMS.retryCap;
    this.state = attempt.charged ? 'free' : 'exhausted';
    if (attempt.charged) this.returns += 1;
  }
}
