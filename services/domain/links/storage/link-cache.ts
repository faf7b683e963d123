import { LRUCache } from 'lru-cache';
import type { LinkKey } from './link-rows.ts';
import type { Link } from '../link.ts';

export interface CacheEntry {
  link: Link;
  /** When it was read: by the database's clock, and by `performance.now()`. */
  databaseMs: number;
  localMs: number;
}

/** Long enough for a download's page, claim and file. Too short for the clocks to drift apart. */
const TTL_MS = 3_000;
const MAX_LINKS = 1_000;
/** A bundle's link holds about 500 bytes for each of its documents. */
const MAX_DOCUMENTS = 10_000;

/**
 * Links that this issuer has just read or written, which spares a download's later steps their
 * reads. Another process may have changed a link since, so a decision made on a cached link stands
 * only if its commit finds the same version in the database.
 */
export class LinkCache {
  readonly #entries = new LRUCache<number, CacheEntry>({
    max: MAX_LINKS,
    maxSize: MAX_DOCUMENTS,
    sizeCalculation: ({ link }) => link.bundle?.entries.length ?? 1,
  });
  /** Link ids, by the hash of a token or of an attempt's secret. */
  readonly #ids = new LRUCache<string, number>({ max: 2 * MAX_LINKS });

  /** Returns a fresh enough entry, with the link's `now` advanced by the entry's age. */
  find({ id, tokenHash, secretHash }: LinkKey): CacheEntry | undefined {
    const entry = this.#entries.get(id ?? this.#ids.get(tokenHash ?? secretHash ?? '') ?? 0);
    if (!entry) return undefined;
    const ageMs = performance.now() - entry.localMs;
    const { attempt } = entry.link;
    // A cached link has only its latest attempt. Any other secret needs a read from the database.
    const isComplete = !secretHash || !attempt || attempt.secretHash === secretHash;
    if (ageMs > TTL_MS || !isComplete) return undefined;
    entry.link.now = entry.databaseMs + Math.floor(ageMs);
    return entry;
  }

  /** Skips a link whose download has finished, since few of those are asked for again. */
  store(entry: CacheEntry, tokenHash: string | undefined): void {
    const { id, attempt, sentAt } = entry.link;
    if (sentAt !== null && attempt?.streams.length === 0) return;
    this.#entries.set(id, entry);
    if (tokenHash) this.#ids.set(tokenHash, id);
    if (attempt) this.#ids.set(attempt.secretHash, id);
  }

  evict(id: number): void {
    this.#entries.delete(id);
  }
}
