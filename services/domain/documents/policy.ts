import { z } from 'zod';
import { size } from '../../platform/quantities.ts';

/** `policies/documents.yaml` */
export const documentsPolicy = z.strictObject({
  version: z.literal(1),
  maxSize: size(),
  keepFree: size('0B'),
});
export type DocumentsPolicy = z.output<typeof documentsPolicy>;
