import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** All of IPv6 that is given out. The forms that wrap an IPv4 address mostly lie outside it. */
const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3');
/** It looks public, but on Azure it is the hypervisor, which serves the machine's settings. */
const AZURE_HOST = '168.63.129.16';

/** One spelling for each address, so that two can be compared as text. */
export function canonicalAddress(address: string): string {
  return ipaddr.parse(address).toString();
}

export function isPublicAddress(address: string): boolean {
  if (!isIP(address) || address.includes('%') || address === AZURE_HOST) return false;
  const parsed = ipaddr.parse(address);
  if (parsed instanceof ipaddr.IPv6 && !parsed.match(GLOBAL_IPV6)) return false;
  return parsed.range() === 'unicast';
}

/** Of what `os.networkInterfaces()` gives. The others are refused anyway, and come and go. */
export function publicAddressesOf(interfaces: NodeJS.Dict<{ address: string }[]>): string[] {
  const addresses = Object.values(interfaces).flatMap((list = []) => list.map((a) => a.address));
  return addresses.filter(isPublicAddress).sort();
}
