import { z } from 'zod';
import { bucketSettings } from '../../domain/documents/bucket/settings.ts';

export const outsideCheckSettings = z.strictObject({
  bucket: bucketSettings.optional(),
  redis: z.strictObject({ url: z.url(), workerUrl: z.url() }).optional(),
});
