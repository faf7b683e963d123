import { execa } from 'execa';
import { z } from 'zod';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { DOCKERS_MTU } from './networks.ts';

const hop = z.object({ dev: z.string().optional() });
const routes = z.array(
  hop.extend({
    nexthops: z.array(hop).default([]),
    metrics: z.array(z.object({ mtu: z.int().optional() })).default([]),
  }),
);
const links = z.array(z.object({ ifname: z.string().optional(), mtu: z.int().optional() }));

/** From the JSON of `ip route` and `ip link`. DHCP may set an MTU on the route instead of the link. */
export function smallestMtu(defaultRoutes: unknown, allLinks: unknown): number {
  const mtus = routes.parse(defaultRoutes).flatMap((route) => {
    const devices = [route, ...route.nexthops].map(({ dev }) => dev);
    const used = links.parse(allLinks).filter(({ ifname }) => devices.includes(ifname));
    return [...route.metrics, ...used].flatMap(({ mtu }) => mtu || []);
  });
  return Math.min(DOCKERS_MTU, ...mtus);
}

async function ip(...words: string[]): Promise<unknown> {
  const options = { timeout: 60_000, reject: false };
  const { failed, stdout, shortMessage } = await execa('ip', ['-json', ...words], options);
  if (!failed) return JSON.parse(stdout);
  throw new OperatorError(`The host's MTU is unknown: ${shortMessage}\nRun ./bootstrap.sh`);
}

/** The largest packet that this host can send to the internet, up to Docker's own 1500 bytes. */
export async function readHostMtu(): Promise<number> {
  return smallestMtu(await ip('-4', 'route', 'show', 'default'), await ip('link', 'show'));
}
