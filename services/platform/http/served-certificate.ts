import type { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { isIP } from 'node:net';
import { checkServerIdentity, connect, getCACertificates } from 'node:tls';
import { z } from 'zod';

const HANDSHAKE_DEADLINE_MS = 3_000;

/** nginx as the stack reaches it. A container often cannot reach its own host's public address. */
export const frontSettings = z.strictObject({ host: z.string().min(1), port: z.int() });
export type Front = z.output<typeof frontSettings>;

export interface ServedCertificate {
  certificate: X509Certificate;
  /** Why a client would refuse it, as in `CERT_HAS_EXPIRED`. */
  distrust?: string;
}

/** The public CAs, and the operator's own if there is one. */
export function trustedCas(caCertificate: string | undefined): string[] | undefined {
  return caCertificate === undefined ? undefined : [...getCACertificates(), caCertificate];
}

/** Shakes hands as a client of `hostname` would, and sends nothing. Rejects if nginx will not. */
export async function fetchServedCertificate(
  front: Front,
  hostname: string,
  ca?: string[],
): Promise<ServedCertificate> {
  const socket = connect({
    ...front,
    servername: isIP(hostname) ? undefined : hostname,
    ca,
    rejectUnauthorized: false,
    checkServerIdentity: (_host, certificate) => checkServerIdentity(hostname, certificate),
  });
  try {
    await once(socket, 'secureConnect', { signal: AbortSignal.timeout(HANDSHAKE_DEADLINE_MS) });
    const distrust = socket.authorized ? undefined : String(socket.authorizationError);
    return { certificate: socket.getPeerX509Certificate()!, distrust };
  } finally {
    socket.destroy();
  }
}
