import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';

/** Who is on the other end of a request, as the journal records it. */
export interface Requester {
  address: string | null;
  userAgent: string | null;
}

const MAX_USER_AGENT_LENGTH = 300;
/** Some scanners name the address that they check. No browser has so long a word, or number. */
const SECRET_LIKE = /[\w%-]{32,}|[\d-]{20,}/g;

/** Only nginx can reach a service, and it overwrites `X-Real-IP` with its own TCP peer. */
export function requesterOf({ headers }: IncomingMessage): Requester {
  const address = headers['x-real-ip'];
  return {
    address: typeof address === 'string' && isIP(address) ? address : null,
    userAgent:
      headers['user-agent']?.replace(SECRET_LIKE, '…').slice(0, MAX_USER_AGENT_LENGTH) ?? null,
  };
}
