import { createHmac } from 'node:crypto';
import { deviceOf } from '../../../platform/http/device.ts';
import { hashSecret, spellSecret } from '../../../platform/secrets.ts';
import type { Attempt } from '../link.ts';
import type { Visitor } from './refusal.ts';

/**
 * The attempt that the secret in a URL belongs to. `android` is kept only for the link's latest
 * attempt.
 */
export type NamedAttempt = Pick<Attempt, 'id' | 'network'> & Partial<Pick<Attempt, 'android'>>;

export interface Claimant extends Visitor {
  /** Whether the HTTP request carries the attempt's cookie or quotes its ETag. */
  hasProof: boolean;
}

/**
 * The secret is derived, so that posting the same form again gives the same one without storing it.
 */
export function attemptSecret(token: string, nonce: string): string {
  return spellSecret(createHmac('sha256', token).update(nonce).digest());
}

/** The /24 of an IPv4 address. The appliance is not published on IPv6. */
export function networkOf(address: string | null): string | null {
  return address?.replace(/\.\d+$/, '.0/24') ?? null;
}

const ANDROID_GRACE_MS = 60_000;

/**
 * Telegram for Android hands the attempt's URL to the system's download manager. That has the same
 * User-Agent, but no cookie and no ETag yet, and a carrier may give its connection another /24.
 */
export function androidGrace(userAgent: string | null, now: number): Attempt['android'] {
  if (userAgent === null || deviceOf(userAgent) !== 'android') return null;
  return { agentHash: hashSecret(userAgent), until: now + ANDROID_GRACE_MS };
}

/**
 * Whether a request comes from whoever claimed the link. One match is enough: the cookie or ETag,
 * the network, or the Android User-Agent. Telegram for Android sends no cookies, and a phone may
 * change networks.
 */
export function isHolder(
  { network, android }: NamedAttempt,
  { hasProof, address, userAgent }: Claimant,
  now: number,
): boolean {
  if (hasProof || (network !== null && network === networkOf(address))) return true;
  return !!android && now < android.until && android.agentHash === hashSecret(userAgent ?? '');
}
