import { LRUCache } from 'lru-cache';
import type { LinkKey } from './link-rows.ts';
import type { Link } from '../link.ts';

export interface Reading {
  link: Link;
  /** When it was read: by the database's clock, and by `performance.now()`. */
  databaseMs: number;
  localMs: number;
}

/** A download's steps follow each other within this, and two clocks cannot drift in it. */
const KEEP_MS = 3_000;
const MAX_LINKS = 1_000;

/**
 * Links that this issuer has just read or written. Another process may have changed one since, so
 * each is a guess, which counts only if a commit over its version succeeds.
 */
export class RecentLinks {
  readonly #readings = new LRUCache<number, Reading>({ max: MAX_LINKS });
  /** By the hash of a token, or of an attempt's secret. */
  readonly #ids = new LRUCache<string, number>({ max: 2 * MAX_LINKS });

  /** With the link's `now` moved on by the time that has passed. */
  find({ id, tokenHash, secretHash }: LinkKey): Reading | undefined {
    const reading = this.#readings.get(id ?? this.#ids.get(tokenHash ?? secretHash ?? '') ?? 0);
    if (!reading) return undefined;
    const ageMs = performance.now() - reading.localMs;
    const { attempt } = reading.link;
    // Only the database knows the earlier attempts that a secret might name.
    const isComplete = !secretHash || !attempt || attempt.secretHash === secretHash;
    if (ageMs > KEEP_MS || !isComplete) return undefined;
    reading.link.now = reading.databaseMs + Math.floor(ageMs);
    return reading;
  }

  /** A link whose download is over is not kept: few are asked for again. */
  remember(reading: Reading, tokenHash: string | undefined): void {
    const { id, attempt, sentAt } = reading.link;
    if (sentAt !== null && attempt?.streams.length === 0) return;
    this.#readings.set(id, reading);
    if (tokenHash) this.#ids.set(tokenHash, id);
    if (attempt) this.#ids.set(attempt.secretHash, id);
  }

  forget(id: number): void {
    this.#readings.delete(id);
  }
}
