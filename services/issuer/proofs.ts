import { createHmac, createSecretKey, hkdfSync, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

const COOKIE_NAME = 'talon';

/** How a holder proves itself from another network. Neither can be derived from the URL alone. */
export interface Proofs {
  etag: string;
  cookie: string;
}

export type ProofMaker = (attemptSecret: string) => Proofs;

/** Every issuer derives the same proofs from the appliance's key, so none are stored. */
export function createProofMaker(documentKey: Buffer): ProofMaker {
  const key = createSecretKey(
    Buffer.from(hkdfSync('sha256', documentKey, '', 'talon attempt proofs', 32)),
  );
  return (attemptSecret) => {
    const digest = createHmac('sha256', key).update(attemptSecret).digest('hex');
    return { etag: `"${digest.slice(0, 32)}"`, cookie: `${COOKIE_NAME}=${digest.slice(32)}` };
  };
}

/** Whether a header's list holds a value, compared in constant time. */
export function lists(header: string | string[] | undefined, value: string): boolean {
  const expected = Buffer.from(value);
  return String(header ?? '')
    .split(/[,;]/)
    .map((member) => Buffer.from(member.trim()))
    .some((member) => member.length === expected.length && timingSafeEqual(member, expected));
}

export function showsProof(headers: IncomingHttpHeaders, { etag, cookie }: Proofs): boolean {
  return (
    lists(headers.cookie, cookie) ||
    lists(headers['if-range'], etag) ||
    lists(headers['if-match'], etag)
  );
}

/**
 * The cookie is scoped to the link's and the attempt's own paths. Site-wide cookies from a day's
 * downloads would add up to a header too large for nginx.
 */
export function cookieHeaders(
  { cookie }: Proofs,
  paths: string[],
  lifeMs: number,
  secure: boolean,
): string[] {
  const attributes = `Max-Age=${Math.ceil(lifeMs / 1000)}; HttpOnly; SameSite=Lax${secure ? '; Secure' : ''}`;
  return paths.map((path) => `${cookie}; Path=${path}; ${attributes}`);
}
