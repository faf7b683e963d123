import { z } from 'zod';
import { duration } from '../../platform/config/quantities.ts';

/** `policies/notices.yaml` */
export const noticesPolicy = z.strictObject({
  version: z.literal(1),
  quietFor: duration('0s', '1h'),
  waitAtMost: duration('0s', '1d'),
  hideNames: z.boolean().default(false),
});
export type NoticesPolicy = z.output<typeof noticesPolicy>;
