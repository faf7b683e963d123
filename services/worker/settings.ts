import { z } from 'zod';
import { mediaPolicy } from '../domain/media/policy.ts';
import { size } from '../platform/config/quantities.ts';
import { listenSettings } from '../platform/config/settings.ts';
import { cookieFile } from './cookies.ts';

const niceness = z.int().min(0).max(19);

export const workerSettings = z.strictObject({
  monitoring: listenSettings,
  redisUrl: z.url({ protocol: /^redis$/ }),
  spoolDir: z.string().min(1),
  /** The bot's and the other workers'. They are only measured, since all share one quota. */
  otherSpoolDirs: z.array(z.string().min(1)),
  /** Left on the disk for Postgres, whatever the quota allows. */
  keepFree: size('0B'),
  ytDlp: z.strictObject({
    path: z.string().min(1),
    /** The egress guard. */
    proxyUrl: z.url({ protocol: /^http$/ }),
    cookies: cookieFile.optional(),
  }),
  videoSlots: z.int().positive(),
  /** A video yields to documents, and a track to both. */
  niceness: z.strictObject({ video: niceness, music: niceness }).default({ video: 4, music: 19 }),
  policy: mediaPolicy,
});
export type WorkerSettings = z.output<typeof workerSettings>;
