import { isIP } from 'node:net';
import { withoutBrackets } from './without-brackets.ts';

const REDIS_PORT = 6379;

export interface TlsTarget {
  host: string;
  port: number;
  /** Node sends none by itself, and shared servers route by it. An address may not be one. */
  servername?: string;
}

/** Where a `rediss:` URL leads, as `tls.connect` takes it. */
export function tlsTarget(url: string): TlsTarget {
  const { hostname, port } = new URL(url);
  const host = withoutBrackets(hostname);
  return { host, port: Number(port || REDIS_PORT), ...(!isIP(host) && { servername: host }) };
}
