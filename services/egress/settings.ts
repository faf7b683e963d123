import { z } from 'zod';
import { listenSettings } from '../platform/config/settings.ts';

export const upstreamProxySetting = z.url({
  protocol: /^http$/,
  error: 'expected an HTTP proxy, as in http://user:password@host:3128',
});

export const egressSettings = z.strictObject({
  listen: z.strictObject({ host: z.string().min(1), port: z.int().min(1).max(65_535) }),
  monitoring: listenSettings,
  appliance: z.strictObject({
    domain: z.string().min(1),
    addresses: z.array(z.union([z.ipv4(), z.ipv6()])),
  }),
  exceptions: z.array(z.string()),
  upstreamProxy: upstreamProxySetting.optional(),
  /** The URL of each worker's metrics, by the path on `monitoring` that gives them. */
  relayed: z.record(z.string(), z.url()),
});
