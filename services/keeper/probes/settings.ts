import { z } from 'zod';

export const probeSettings = z.strictObject({
  /** As a user who may only ask for INFO. Without it, there is no Redis. */
  redisUrl: z.url({ protocol: /^redis$/ }).optional(),
  nginxStatusUrl: z.url(),
  everyMs: z.int().positive().default(10_000),
});
