import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';

/** Who is on the other end of a request, as the journal records it. */
export interface Requester {
  address: string | null;
  userAgent: string | null;
}

const MAX_USER_AGENT_LENGTH = 300;

/** Only nginx can reach a service, and it overwrites `X-Real-IP` with its own TCP peer. */
export function requesterOf({ headers }: IncomingMessage): Requester {
  const address = headers['x-real-ip'];
  return {
    address: typeof address === 'string' && isIP(address) ? address : null,
    userAgent: headers['user-agent']?.slice(0, MAX_USER_AGENT_LENGTH) ?? null,
  };
}
