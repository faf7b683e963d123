import { isIP } from 'node:net';
import { canonicalAddress } from './public-address.ts';
import type { Resolve } from './resolve.ts';

const FRESH_MS = 60_000;

export interface Appliance {
  domain: string;
  /** Those of the host's interfaces. Behind a provider's NAT, only the domain tells the rest. */
  addresses: string[];
}

/**
 * The appliance's own addresses. While DNS fails the last answer stands, and without one this
 * rejects, because no address can be cleared then.
 */
export function watchOwnAddresses(
  { domain, addresses }: Appliance,
  resolve: Resolve,
  now: () => number = Date.now,
): () => Promise<Set<string>> {
  let known: Set<string> | undefined;
  let askedAt = -Infinity;
  let asking: Promise<Set<string>> | undefined;
  const ask = async (): Promise<Set<string>> => {
    askedAt = now();
    const resolved = isIP(domain) ? [domain] : await resolve(domain);
    return (known = new Set([...addresses, ...resolved].map(canonicalAddress)));
  };
  return async () => {
    if (known && !asking && now() - askedAt < FRESH_MS) return known;
    try {
      return await (asking ??= ask().finally(() => (asking = undefined)));
    } catch (error) {
      if (known) return known;
      throw error;
    }
  };
}
