import { z } from 'zod';

export const probeSettings = z.strictObject({
  /** As a user who may only ask for INFO. */
  redisUrl: z.url({ protocol: /^redis$/ }),
  nginxStatusUrl: z.url(),
  everyMs: z.int().positive().default(10_000),
});
