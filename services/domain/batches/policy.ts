import { z } from 'zod';
import { duration } from '../../platform/config/quantities.ts';

/** `policies/batches.yaml` */
export const batchesPolicy = z.strictObject({
  version: z.literal(1),
  undoWindow: duration('0s', '1h'),
  abandonAfter: duration('1s', '3d'),
});
export type BatchesPolicy = z.output<typeof batchesPolicy>;
