import { z } from 'zod';

const credential = z.string().regex(/^[!-~]+$/, 'expected a key without spaces');

/** Nothing is left for the SDK to look up, since its last resort is a cloud's metadata address. */
export const bucketSettings = z.strictObject({
  endpoint: z
    .url({ protocol: /^https?$/, error: 'expected an address such as https://s3.example.com' })
    .regex(/^[^/]+\/\/[^/@?#]+\/?$/, 'expected no login or path: the name has a key of its own'),
  region: z.string().regex(/^[a-z0-9][a-z0-9-]*$/i, 'expected a region such as eu-central-1'),
  name: z.string().regex(/^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/, "expected the bucket's name"),
  prefix: z
    .string()
    .regex(/^([\w-]+\/)+$/, 'expected a folder such as documents/')
    .default('documents/'),
  /** False puts the bucket's name in the host name. */
  pathStyle: z.boolean().default(true),
  accessKeyId: credential,
  secretAccessKey: credential,
});
export type BucketSettings = z.output<typeof bucketSettings>;
