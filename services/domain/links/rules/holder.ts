import { createHmac } from 'node:crypto';
import { spellSecret } from '../../../platform/secrets.ts';
import type { Attempt } from '../link.ts';
import type { Visitor } from './refusal.ts';

/** The attempt that a secret belongs to. It need not be its link's latest. */
export type NamedAttempt = Pick<Attempt, 'id' | 'network'>;

export interface Claimant extends Visitor {
  /** Whether the HTTP request carries the attempt's cookie or quotes its ETag. */
  hasProof: boolean;
}

/** Derived, so that posting the same form again gives the same secret without it being stored. */
export function attemptSecret(token: string, nonce: string): string {
  return spellSecret(createHmac('sha256', token).update(nonce).digest());
}

/** The /24 of an IPv4 address. The appliance is not published on IPv6. */
export function networkOf(address: string | null): string | null {
  return address?.replace(/\.\d+$/, '.0/24') ?? null;
}

/** Either is enough: Telegram for Android sends no cookies, and a phone may change networks. */
export function isHolder(attempt: NamedAttempt, { hasProof, address }: Claimant): boolean {
  return hasProof || (attempt.network !== null && attempt.network === networkOf(address));
}
