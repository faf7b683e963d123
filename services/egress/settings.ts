import { z } from 'zod';
import { listenSettings } from '../platform/config/settings.ts';
import { applianceSettings } from '../platform/egress/settings.ts';

export const upstreamProxySetting = z.url({
  protocol: /^http$/,
  error: 'expected an HTTP proxy, as in http://user:password@host:3128',
});

export const egressSettings = z.strictObject({
  listen: z.strictObject({ host: z.string().min(1), port: z.int().min(1).max(65_535) }),
  monitoring: listenSettings,
  appliance: applianceSettings,
  exceptions: z.array(z.string()),
  upstreamProxy: upstreamProxySetting.optional(),
  /** The URL of each worker's metrics, by the path on `monitoring` that gives them. */
  relayed: z.record(z.string(), z.url()),
});
