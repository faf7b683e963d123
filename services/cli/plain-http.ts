import { Agent } from 'node:http';
import type { LookupFunction } from 'node:net';
import { isLoopback } from '../platform/http/is-loopback.ts';
import { CommandError } from '../platform/terminal/command-error.ts';

/** Throws if a request to this address would leave the computer unencrypted. */
export function requirePrivateRoute(url: URL): void {
  if (url.protocol === 'https:' || isLoopback(url)) return;
  throw new CommandError(
    'plain-http',
    `TALON_URL is ${url.origin}, so the key would cross the network unencrypted. Nothing was sent.`,
    'Use https://. Plain http:// is only for this computer: localhost, 127.0.0.0/8 or [::1].',
  );
}

/** A hosts file or a DNS server could give `localhost` any address, so neither is asked. */
const lookUpLocalhost: LookupFunction = (_name, _options, answer) =>
  process.nextTick(answer, null, [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ]);

/** Node's own agent obeys HTTP_PROXY when NODE_USE_ENV_PROXY is set, and would hand it the key. */
export const loopbackAgent = new Agent({
  keepAlive: true,
  timeout: 5000,
  autoSelectFamily: true,
  lookup: lookUpLocalhost,
});
