import { z } from 'zod';

export const applianceSettings = z.strictObject({
  domain: z.string().min(1),
  addresses: z.array(z.union([z.ipv4(), z.ipv6()])),
});
