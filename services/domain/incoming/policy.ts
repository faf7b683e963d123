import { z } from 'zod';
import { size } from '../../platform/config/quantities.ts';

/** `policies/incoming.yaml` */
export const incomingPolicy = z.strictObject({
  version: z.literal(1),
  accept: z.boolean(),
  maxSize: size(),
  perDay: z.strictObject({ files: z.int().min(1).max(100_000), size: size() }),
  perClient: size(),
  keepFree: size('0B'),
});
export type IncomingPolicy = z.output<typeof incomingPolicy>;
