import { isIP, isIPv6 } from 'node:net';
import { withoutBrackets } from '../http/without-brackets.ts';
import { watchOwnAddresses, type Appliance } from './own-addresses.ts';
import { canonicalAddress, isPublicAddress } from './public-address.ts';
import type { Resolve } from './resolve.ts';
import type { Target } from './target.ts';
import type { Refusal } from './verdict.ts';

export type Judgement =
  { verdict: 'public'; addresses: string[] } | { verdict: 'exception' } | { verdict: Refusal };

export interface JudgeOptions {
  resolve: Resolve;
  appliance: Appliance;
  /** Each an exact `host:port`. */
  exceptions: string[];
}

/** No top-level domain is a number, so this is some way to write an IPv4 address. */
const ENDS_IN_NUMBER = /(^|\.)(\d+|0x[0-9a-f]*)\.*$/;
const LOCAL_NAME = /^[^.]*$|\.(localhost|local|localdomain|internal|home\.arpa)$/;
/** No media is there, and spam from this address would get the host shut down. */
const SMTP_PORT = 25;

/** Decides where a request may go. A `public` one must go to the addresses given, and no other. */
export function createJudge({
  resolve,
  appliance,
  exceptions,
}: JudgeOptions): (target: Target) => Promise<Judgement> {
  const ownAddresses = watchOwnAddresses(appliance, resolve);

  async function addressesOf(host: string): Promise<string[] | Refusal> {
    const literal = withoutBrackets(host);
    if (literal !== host) return isIPv6(literal) ? [literal] : 'malformed';
    if (isIP(host)) return [host];
    if (ENDS_IN_NUMBER.test(host)) return 'odd_literal';
    const name = host.replace(/\.$/, '');
    if (name.split('.').includes('')) return 'malformed';
    if (LOCAL_NAME.test(name)) return 'local_name';
    return name === appliance.domain ? 'own_address' : resolve(name);
  }

  async function judge({ host, port }: Target): Promise<Judgement> {
    if (exceptions.includes(`${host}:${port}`)) return { verdict: 'exception' };
    if (port === SMTP_PORT) return { verdict: 'mail_port' };
    const found = await addressesOf(host);
    if (typeof found === 'string') return { verdict: found };
    if (found.length === 0) return { verdict: 'unknown_host' };
    if (!found.some(isPublicAddress)) return { verdict: 'not_public' };
    if (!found.every(isPublicAddress)) return { verdict: 'mixed_answer' };
    const addresses = found.map(canonicalAddress);
    const own = await ownAddresses();
    if (addresses.some((address) => own.has(address))) return { verdict: 'own_address' };
    return { verdict: 'public', addresses };
  }

  return (target) => judge(target).catch(() => ({ verdict: 'dns_failed' }));
}
