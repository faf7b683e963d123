import { setTimeout as sleep } from 'node:timers/promises';
import type { BreakReason } from '../domain/links/rules/breaks.ts';
import type { Priority } from '../domain/links/storage/group-commit.ts';
import type { LinkLedger } from '../domain/links/storage/link-ledger.ts';
import type { Link } from '../domain/links/link.ts';
import type { Refusal } from '../domain/links/rules/refusal.ts';
import {
  closeStream,
  openStream,
  renewStream,
  type Grant,
  type StreamReport,
} from '../domain/links/rules/streams.ts';

/** How long a stream keeps trying to reach Postgres, for a further grant or to record its end. */
const RETRY_FOR_MS = 20_000;

async function withRetries<T>(work: () => Promise<T>, wanted: () => boolean): Promise<T> {
  const deadline = Date.now() + RETRY_FOR_MS;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (Date.now() > deadline || !wanted()) throw error;
      await sleep(500);
    }
  }
}

interface OpenStream {
  link: Link;
  report: StreamReport;
  isStalled: () => boolean;
  onCut: () => void;
}

/** Keeps an open stream's lease alive, and knows how far it may write and whether it must stop. */
export class StreamLease {
  readonly report: StreamReport;
  readonly #ledger: LinkLedger;
  readonly #key: { id: number };
  readonly #heartbeatMs: number;
  readonly #isStalled: () => boolean;
  readonly #onCut: () => void;
  #grantedUpTo = 0;
  #cutReason: BreakReason | undefined;
  #heartbeatDue: number;
  #beating = false;
  #closed = false;

  constructor(ledger: LinkLedger, stream: OpenStream) {
    this.report = stream.report;
    this.#ledger = ledger;
    this.#key = { id: stream.link.id };
    this.#isStalled = stream.isStalled;
    this.#onCut = stream.onCut;
    this.#heartbeatMs = stream.link.terms.leaseMs / 3;
    this.#heartbeatDue = performance.now() + this.#heartbeatMs;
  }

  get linkId(): number {
    return this.#key.id;
  }

  get isCut(): boolean {
    return this.#cutReason !== undefined;
  }

  async open(needed: number): Promise<Grant | Refusal | undefined> {
    try {
      const opened = await this.#ledger.decide(this.#key, (change) =>
        openStream(change, this.report, needed),
      );
      if (opened?.kind === 'granted') this.#grantedUpTo = opened.upTo;
      return opened;
    } catch (error) {
      // The commit may have succeeded though its answer was lost. Closing the stream gives back any
      // repeat that it used up, which the browser will need when it tries again.
      this.#cutReason = 'database-down';
      this.close().catch(() => {});
      throw error;
    }
  }

  /** Keeps the first reason, since cutting a stream also fires `connection-closed` for it. */
  cut(reason: BreakReason): void {
    if (this.isCut) return;
    this.#cutReason = reason;
    this.#onCut();
  }

  /** Whether the stream may write up to `needed`. For the file's last byte this spends the link. */
  async allows(needed: number): Promise<boolean> {
    if (needed > this.#grantedUpTo && !this.isCut) {
      await withRetries(
        () => this.#renew(needed),
        () => !this.isCut,
      ).catch(() => this.cut('database-down'));
    }
    return !this.isCut;
  }

  /**
   * Renews the lease if that is due, and at once if the stream has stalled or moves again. If
   * Postgres is down, the stream goes on within its grant.
   */
  async beat(): Promise<void> {
    const stalled = this.#isStalled();
    const isDue = stalled !== this.report.stalled || performance.now() >= this.#heartbeatDue;
    if (!isDue || this.#beating) return;
    this.report.stalled = stalled;
    this.#beating = true;
    await this.#renew(0, 'background').catch(() => {});
    this.#beating = false;
    this.#heartbeatDue = performance.now() + this.#heartbeatMs;
  }

  /** If this fails the lease lapses instead, and that counts as the server's fault. */
  async close(): Promise<void> {
    this.#closed = true;
    const reason = this.#cutReason;
    await withRetries(
      () =>
        this.#ledger.decide(
          this.#key,
          (change) => closeStream(change, this.report, reason),
          'background',
        ),
      () => reason !== 'issuer-stopped',
    );
  }

  async #renew(needed: number, priority?: Priority): Promise<void> {
    // A renewal that the ledger retries may run after the close, and must not reopen the stream.
    const outcome = await this.#ledger.decide(
      this.#key,
      (change) => (this.#closed ? undefined : renewStream(change, this.report, needed)),
      priority,
    );
    if (outcome?.kind === 'granted') this.#grantedUpTo = Math.max(this.#grantedUpTo, outcome.upTo);
    else this.cut(outcome?.reason ?? 'revoked');
  }
}
