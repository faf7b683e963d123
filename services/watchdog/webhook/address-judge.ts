import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const HOUR_MS = 3_600_000;
/** Telegram goes on using an address for a while after the record has changed. */
const REMEMBERED_MS = 2 * HOUR_MS;
const MAX_DOUBT_MS = HOUR_MS;
/** A host often knows its own name by such an address. That says nothing of what Telegram sees. */
const INSIDE = ['loopback', 'private', 'linkLocal', 'carrierGradeNat', 'unspecified'];

export type Resolve = (hostname: string) => Promise<{ address: string; ttl: number }[]>;

/** Of the address that Telegram delivers to. `doubted`: unknown, and too early to accuse. */
export type AddressVerdict = 'accepted' | 'doubted' | 'foreign';
export type AddressJudge = (address: string) => Promise<AddressVerdict>;

/**
 * Telegram may learn of a new record before our resolver does. So an unknown address is foreign
 * only once the answer that lacked it has run out, and a fresh one lacks it too. Without an answer
 * the last verdict stands. A move from one unknown address to another wins no more time.
 */
export function createAddressJudge(
  hostname: string,
  resolve: Resolve,
  now: () => number = () => performance.now(),
): AddressJudge {
  if (isIP(hostname)) {
    return (address) => Promise.resolve(address === hostname ? 'accepted' : 'foreign');
  }
  const lastSeenAt = new Map<string, number>();
  let suspicion: { doubtUntil: number; verdict: AddressVerdict } | undefined;

  return async (address) => {
    const records = (await resolve(hostname).catch(() => [])).filter(
      (record) => !INSIDE.includes(ipaddr.parse(record.address).range()),
    );
    for (const record of records) lastSeenAt.set(record.address, now());
    for (const [seen, at] of lastSeenAt) if (now() - at > REMEMBERED_MS) lastSeenAt.delete(seen);

    if (lastSeenAt.has(address)) suspicion = undefined;
    else if (records.length > 0) {
      const ttlMs = 1_000 * Math.max(...records.map(({ ttl }) => ttl));
      if (suspicion && now() > suspicion.doubtUntil) suspicion.verdict = 'foreign';
      suspicion ??= { doubtUntil: now() + Math.min(ttlMs, MAX_DOUBT_MS), verdict: 'doubted' };
    }
    return suspicion?.verdict ?? 'accepted';
  };
}
