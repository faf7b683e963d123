import { Agent } from 'node:http';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { withoutBrackets } from '../platform/http/without-brackets.ts';
import { CommandError } from '../platform/terminal/command-error.ts';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

/** `URL` has already turned spellings such as `127.1`, `0x7f000001` and `LOCALHOST` into one. */
export function isLoopback({ hostname }: URL): boolean {
  if (hostname === 'localhost' || hostname === 'localhost.') return true;
  const address = withoutBrackets(hostname);
  const family = isIP(address);
  return family !== 0 && LOOPBACK.check(address, family === 6 ? 'ipv6' : 'ipv4');
}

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
