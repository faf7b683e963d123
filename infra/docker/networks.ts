import { Network } from '@pulumi/docker';
import type { NetworkName } from '../stack/component.ts';
import { dockerName } from './docker-placement.ts';

export const ROUTED: NetworkName[] = ['public', 'outward'];

/** `internal` alone leaves the host within reach, at the bridge's address. So the bridge has none. */
const SEALED = { internal: true, options: { 'com.docker.network.bridge.inhibit_ipv4': 'true' } };

export function createNetwork(name: NetworkName): Network {
  return new Network(
    `${name}-network`,
    {
      name: dockerName(name),
      driver: 'bridge',
      ipv6: false,
      ...(!ROUTED.includes(name) && SEALED),
    },
    // An engine may add options of its own, which must not look like a change.
    { deleteBeforeReplace: true, ignoreChanges: ['options'] },
  );
}
