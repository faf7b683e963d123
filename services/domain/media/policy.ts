import { z } from 'zod';
import { duration, size } from '../../platform/config/quantities.ts';

/** It becomes a metric's label. */
const label = z.string().regex(/^[a-z][a-z0-9-]{0,31}$/, 'expected a short name such as youtube');

const hostPattern = z
  .string()
  .regex(/^[a-z0-9.-]+(:\d{1,5})?(\/\S*)?$/, 'expected a host in lower case, such as example.com');

const hostAndPort = z
  .string()
  .regex(/^([a-z0-9.-]+|\[[0-9a-f:]+\]):\d{1,5}$/, 'expected an exact host:port, in lower case');

/** `policies/media.yaml` */
export const mediaPolicy = z.strictObject({
  version: z.literal(1),
  who: z.enum(['bound', 'everyone', 'nobody']),
  queueDepth: z.strictObject({
    video: z.int().min(1).max(1_000),
    music: z.int().min(1).max(1_000),
  }),
  perAccount: z.int().min(1).max(100),
  videosAtOnce: z.strictObject({ oneMorePer: size('256MiB'), atMost: z.int().min(1).max(32) }),
  spoolQuota: size(),
  maxSize: size(),
  maxDuration: duration('1s', '7d'),
  jobTimeout: duration('1s', '1d'),
  giveUpAfter: duration('1s', '7d'),
  keptJobs: z.strictObject({ count: z.int().min(1).max(5_000), for: duration() }),
  cache: z.strictObject({ entries: z.int().min(0).max(1_000_000), for: duration() }),
  largeFiles: z.strictObject({
    keptFor: duration(),
    total: size('0B'),
    accountPercent: z.int().min(1).max(100),
  }),
  platforms: z
    .record(
      label,
      z.strictObject({ hosts: z.array(hostPattern), tracks: z.boolean().default(false) }),
    )
    .refine((platforms) => Object.keys(platforms).length <= 50, 'expected at most 50 platforms'),
  trackSources: z
    .array(
      z.strictObject({
        name: label,
        search: z.string().includes('{query}', { error: 'expected {query} in it' }),
      }),
    )
    .max(8),
  egress: z.strictObject({ exceptions: z.array(hostAndPort) }),
});
export type MediaPolicy = z.output<typeof mediaPolicy>;

const SMALLEST_HOST_BYTES = 2 * 2 ** 30;

/** How many videos one worker runs at once on a host with this much memory. */
export function videoSlots({ videosAtOnce }: MediaPolicy, hostBytes: number): number {
  const spareBytes = Math.max(0, hostBytes - SMALLEST_HOST_BYTES);
  return Math.min(videosAtOnce.atMost, 1 + Math.floor(spareBytes / videosAtOnce.oneMorePer));
}
