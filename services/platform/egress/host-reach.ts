import { Resolver } from 'node:dns/promises';
import { networkInterfaces } from 'node:os';
import { dialTcp } from './dial.ts';
import { publicAddressesOf } from './public-address.ts';
import { createReach, type Reach, type ReachOptions } from './reach.ts';
import { resolveWith } from './resolve.ts';

/** The guard on this machine's own DNS and network. */
export function createHostReach({
  appliance,
  ...options
}: Omit<ReachOptions, 'resolve' | 'dial'>): Reach {
  const addresses = [...appliance.addresses, ...publicAddressesOf(networkInterfaces())];
  return createReach({
    resolve: resolveWith(new Resolver({ timeout: 2_000, tries: 2 })),
    dial: dialTcp,
    appliance: { ...appliance, addresses },
    ...options,
  });
}
