import type { z } from 'zod';
import type { egressSettings } from '../../services/egress/settings.ts';
import type { Appliance } from '../../services/platform/egress/own-addresses.ts';
import type { Component } from './component.ts';
import type { Deployment } from './deployment.ts';
import { monitoringAddress, workAddress, type Placement } from './placement.ts';
import type { Secrets } from './secrets.ts';
import { describeService } from './talon-process.ts';

/** The proxy that workers are given. */
export function egressUrl(placement: Placement): string {
  return `http://${workAddress(placement, 'egress')}`;
}

/** Where on the guard's monitoring port a worker's metrics are. */
export function relayedMetricsPath(worker: string): string {
  return `/metrics/${worker}`;
}

/** The host itself, which nothing that goes through the guard may reach. */
export function applianceOf({ publicUrl, hostAddresses = [] }: Deployment): Appliance {
  return { domain: new URL(publicUrl).hostname, addresses: hostAddresses };
}

/** The workers' only way out, and Prometheus's only way to them. */
export function describeEgress(
  deployment: Deployment,
  { egressProxy }: Pick<Secrets, 'egressProxy'>,
  placement: Placement,
  workers: string[],
): Component {
  const port = placement.port('egress');
  const metricsUrl = (name: string): string =>
    `http://${monitoringAddress(placement, name)}/metrics`;
  const service = describeService<z.input<typeof egressSettings>>(
    {
      name: 'egress',
      entryPoint: 'services/egress/main',
      settings: {
        listen: { host: placement.hostOn?.('egress', 'workers') ?? placement.listenHost, port },
        appliance: applianceOf(deployment),
        exceptions: deployment.policies.media.egress.exceptions,
        upstreamProxy: egressProxy,
        relayed: Object.fromEntries(workers.map((w) => [relayedMetricsPath(w), metricsUrl(w)])),
      },
      networks: ['outward', 'workers'],
      memory: { baseMiB: 112, share: 0.005 },
    },
    placement,
  );
  return { ...service, ports: [{ number: port, published: false }, ...service.ports] };
}
