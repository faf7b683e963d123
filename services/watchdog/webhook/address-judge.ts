import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const HOUR_MS = 3_600_000;
/** Telegram goes on using an address for a while after the record has changed. */
const REMEMBERED_MS = 2 * HOUR_MS;
const MAX_DOUBT_MS = HOUR_MS;
/** A host often knows its own name by such an address. That says nothing of what Telegram sees. */
const INSIDE = ['loopback', 'private', 'linkLocal', 'carrierGradeNat', 'unspecified'];

export type Resolve = (hostname: string) => Promise<{ address: string; ttl: number }[]>;

/** Whether the address that Telegram delivers to is a stranger's. */
export type AddressJudge = (address: string) => Promise<boolean>;

/**
 * Telegram may learn of a new record before our resolver does. So an unknown address is foreign
 * only once the answer that lacked it has run out, and a fresh one lacks it too. Without an answer
 * the last verdict stands.
 */
export function createAddressJudge(
  hostname: string,
  resolve: Resolve,
  now: () => number = () => performance.now(),
): AddressJudge {
  if (isIP(hostname)) return (address) => Promise.resolve(address !== hostname);
  const lastSeenAt = new Map<string, number>();
  let suspect: { address: string; doubtUntil: number; foreign: boolean } | undefined;

  return async (address) => {
    const records = (await resolve(hostname).catch(() => [])).filter(
      (record) => !INSIDE.includes(ipaddr.parse(record.address).range()),
    );
    if (suspect?.address !== address) suspect = undefined;
    if (records.length === 0) return suspect?.foreign ?? false;

    for (const record of records) lastSeenAt.set(record.address, now());
    for (const [seen, at] of lastSeenAt) if (now() - at > REMEMBERED_MS) lastSeenAt.delete(seen);
    if (lastSeenAt.has(address)) {
      suspect = undefined;
      return false;
    }
    if (suspect) return (suspect.foreign = now() > suspect.doubtUntil);
    const ttlMs = 1_000 * Math.max(...records.map(({ ttl }) => ttl));
    suspect = { address, doubtUntil: now() + Math.min(ttlMs, MAX_DOUBT_MS), foreign: false };
    return false;
  };
}
