import { z } from 'zod';
import { applianceSettings } from '../../platform/egress/settings.ts';

/** What decides where a subscription may point. */
export const endpointRules = z.strictObject({
  appliance: applianceSettings,
  allowsLoopback: z.boolean().default(false),
});
export type EndpointRules = z.output<typeof endpointRules>;
