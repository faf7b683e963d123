import http, { type IncomingHttpHeaders } from 'node:http';
import https from 'node:https';
import { isIPv4 } from 'node:net';

export interface Outgoing {
  url: URL;
  headers: Record<string, string>;
  timeoutMs: number;
  /** With a body the request is a POST. */
  body?: string;
  /** Connect here instead of to the URL's host. */
  ipAddress?: string;
  certificate?: string;
}

export interface Reply {
  status: number;
  statusText: string;
  headers: IncomingHttpHeaders;
}

export class OutOfReachError extends Error {
  override name = 'OutOfReachError';
}

const MAX_REPLY_BYTES = 256 * 1024;

function isLoopback(host: string): boolean {
  return host === 'localhost' || (isIPv4(host) && host.startsWith('127.'));
}

/** The simulator's only way out. It reaches the demo's own origin and loopback, nothing else. */
export class Network {
  readonly publicUrl: string;
  readonly #caCertificate: string | undefined;
  readonly #http = new http.Agent({ keepAlive: true, timeout: 4_000 });
  readonly #https = new https.Agent({ keepAlive: true, timeout: 4_000 });
  #closed = false;

  constructor(publicUrl: string, caCertificate?: string) {
    this.publicUrl = publicUrl;
    this.#caCertificate = caCertificate;
  }

  reaches(url: URL, ipAddress?: string): boolean {
    if (url.protocol !== 'http:' && url.protocol !== 'https:') return false;
    if (ipAddress && ipAddress !== url.hostname && !isLoopback(ipAddress)) return false;
    return url.origin === this.publicUrl || isLoopback(url.hostname);
  }

  /** Reads the start of the answer and keeps none of it. Follows no redirect. */
  send({ url, headers, body, timeoutMs, ipAddress, certificate }: Outgoing): Promise<Reply> {
    if (this.#closed || !this.reaches(url, ipAddress)) return Promise.reject(new OutOfReachError());
    const secure = url.protocol === 'https:';
    return new Promise((resolve, reject) => {
      const request = (secure ? https : http).request(url, {
        method: body === undefined ? 'GET' : 'POST',
        headers: { ...headers, host: url.host },
        hostname: ipAddress ?? (url.hostname === 'localhost' ? '127.0.0.1' : url.hostname),
        agent: secure ? this.#https : this.#http,
        ca: certificate ?? this.#caCertificate,
      });
      const deadline = setTimeout(() => {
        request.destroy(Object.assign(new Error('timed out'), { code: 'ETIMEDOUT' }));
      }, timeoutMs);
      request.on('close', () => clearTimeout(deadline)).on('error', reject);
      request.on('response', (response) => {
        const { statusCode: status = 0, statusMessage: statusText = '' } = response;
        let sizeBytes = 0;
        response.on('data', (chunk: Buffer) => {
          sizeBytes += chunk.length;
          if (sizeBytes > MAX_REPLY_BYTES) response.destroy();
        });
        response.on('close', () => resolve({ status, statusText, headers: response.headers }));
      });
      request.end(body);
    });
  }

  close(): void {
    this.#closed = true;
    this.#http.destroy();
    this.#https.destroy();
  }
}
