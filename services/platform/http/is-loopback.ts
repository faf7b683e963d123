import { BlockList, isIP } from 'node:net';
import { withoutBrackets } from './without-brackets.ts';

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
