import { z } from 'zod';
import { duration, size } from '../../platform/config/quantities.ts';

/** `policies/documents.yaml` */
export const documentsPolicy = z.strictObject({
  version: z.literal(1),
  maxSize: size(),
  keepFree: size('0B'),
  // At least a day, so that `6m`, meant as months, is refused and does not delete everything.
  keepFor: z
    .union([z.literal('forever'), duration('1d', '36500d')], {
      error: ({ input }) =>
        'expected forever, or days from 1d to 36500d with no mark between thousands, such as ' +
        `1825d for five years; found ${JSON.stringify(input)}`,
    })
    .optional(),
});
export type DocumentsPolicy = z.output<typeof documentsPolicy>;
