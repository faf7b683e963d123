import { z } from 'zod';
import { mediaPolicy } from '../domain/media/policy.ts';
import { listenSettings } from '../platform/settings.ts';

const niceness = z.int().min(0).max(19);

export const workerSettings = z.strictObject({
  monitoring: listenSettings,
  redisUrl: z.url({ protocol: /^redis$/ }),
  spoolDir: z.string().min(1),
  ytDlp: z.strictObject({
    path: z.string().min(1),
    /** The egress guard. */
    proxyUrl: z.url({ protocol: /^http$/ }),
    /** A Netscape cookie file. */
    cookies: z.string().optional(),
  }),
  videoSlots: z.int().positive(),
  /** A video yields to documents, and a track to both. */
  niceness: z.strictObject({ video: niceness, music: niceness }).default({ video: 4, music: 15 }),
  policy: mediaPolicy,
});
export type WorkerSettings = z.output<typeof workerSettings>;
