import { once } from 'node:events';
import { request as plainRequest, type IncomingMessage } from 'node:http';
import { request as secureRequest } from 'node:https';
import { isIP } from 'node:net';
import { checkServerIdentity, createSecureContext, type ConnectionOptions } from 'node:tls';
import getRawBody, { type RawBodyError } from 'raw-body';
import type { Front } from '../platform/http/served-certificate.ts';
import { OperatorError } from '../platform/operator-error.ts';

const DEADLINE_MS = 8_000;
const MAX_ANSWER_BYTES = 1 << 20;

export interface Answer {
  status: number;
  location: string | undefined;
  body: Buffer;
}

/** A GET, or a POST of the form. Each is a new connection, and no redirect is followed. */
export type Site = (
  path: string,
  options: { form?: Record<string, string>; signal?: AbortSignal },
) => Promise<Answer>;

function readAnswer(response: IncomingMessage): Promise<Buffer> {
  return getRawBody(response, { limit: MAX_ANSWER_BYTES }).catch((error: RawBodyError) => {
    response.destroy();
    throw error.status === 413 ? new OperatorError('The answer is over 1 MiB.') : error;
  });
}

/**
 * Not `fetch`, which cannot dial one address under the name of another: `via` is where to connect,
 * while the Host header and the certificate's check stay those of `origin`.
 */
export function openSite(origin: string, { via, ca }: { via?: Front; ca?: string[] }): Site {
  const { protocol, host, hostname, port } = new URL(origin);
  const tls: ConnectionOptions | undefined =
    protocol === 'https:'
      ? {
          secureContext: createSecureContext({ ca }),
          servername: isIP(hostname) ? '' : hostname,
          checkServerIdentity: (_host, certificate) => checkServerIdentity(hostname, certificate),
        }
      : undefined;

  return async (path, { form, signal }) => {
    const request = (tls ? secureRequest : plainRequest)({
      ...tls,
      ...(via ?? { host: hostname, port }),
      path,
      method: form ? 'POST' : 'GET',
      agent: false,
      signal: AbortSignal.any([AbortSignal.timeout(DEADLINE_MS), ...(signal ? [signal] : [])]),
      headers: {
        host,
        'user-agent': 'talon-watchdog',
        ...(form && { 'content-type': 'application/x-www-form-urlencoded' }),
      },
    });
    // Once there is an answer, an error also ends its body, and is thrown from there.
    request.on('error', () => {}).end(form && new URLSearchParams(form).toString());
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    const { statusCode, headers } = response;
    return { status: statusCode!, location: headers.location, body: await readAnswer(response) };
  };
}
