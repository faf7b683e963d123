import { z } from 'zod';
import { bucketSettings } from '../../domain/store/bucket/settings.ts';

export const outsideCheckSettings = z.strictObject({
  bucket: bucketSettings.optional(),
  redis: z.strictObject({ url: z.url(), workerUrl: z.url() }).optional(),
});
