import { Network } from '@pulumi/docker';
import type { NetworkName } from '../stack/component.ts';
import { dockerName } from './docker-placement.ts';

export const ROUTED: NetworkName[] = ['public', 'outward'];
export const DOCKERS_MTU = 1_500;

/** `internal` alone leaves the host within reach, at the bridge's address. So the bridge has none. */
const SEALED = { internal: true, options: { 'com.docker.network.bridge.inhibit_ipv4': 'true' } };

/** Packets that are too large for the host's link are often dropped unreported, and transfers hang. */
const isNarrowed = (name: NetworkName, mtu: number): boolean =>
  ROUTED.includes(name) && mtu < DOCKERS_MTU;

/** A network in use cannot be changed or removed, so another MTU makes another network. */
const variant = (name: NetworkName, mtu: number): string =>
  isNarrowed(name, mtu) ? `${name}-${mtu}` : name;

/** Such as `talon-public`, or `talon-public-1400` on a host whose MTU is 1400. */
export const networkName = (name: NetworkName, mtu: number): string =>
  dockerName(variant(name, mtu));

export function createNetwork(name: NetworkName, mtu: number): Network {
  return new Network(
    `${variant(name, mtu)}-network`,
    {
      name: networkName(name, mtu),
      driver: 'bridge',
      ipv6: false,
      ...(!ROUTED.includes(name) && SEALED),
      ...(isNarrowed(name, mtu) && { options: { 'com.docker.network.driver.mtu': String(mtu) } }),
    },
    // An engine may add options of its own, which must not look like a change.
    { deleteBeforeReplace: true, ignoreChanges: ['options'] },
  );
}
