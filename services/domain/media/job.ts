import { z } from 'zod';

// All that passes between the bot and a worker. A worker runs strangers' input, so the bot parses
// whatever comes back, and takes no path from it.

export const QUEUE_NAMES = ['video', 'music'] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];

/** Every Redis key and channel that a worker may touch begins with this and a colon. */
export const QUEUE_PREFIX = 'media';

/** Set by the bot, with a short life, to stop a running job. */
export const cancelKey = (fetchId: string): string => `${QUEUE_PREFIX}:cancel:${fetchId}`;

/** A job's results are these files in `<spool>/<fetch id>/`. */
export const RESULT_FILE = 'result';
export const THUMBNAIL_FILE = 'thumbnail.jpg';

const webUrl = z.url({ protocol: /^https?$/ }).max(2_048);
const words = z.string().max(200);

const common = {
  fetchId: z.uuid(),
  /** The most that Telegram takes. A format within it is preferred; a larger one becomes a link. */
  fitBytes: z.int().positive(),
};

export const videoJob = z.object({
  ...common,
  url: webUrl,
  /** `audio` keeps the sound alone. */
  keep: z.enum(['video', 'audio']),
  /** The shorter side, in pixels. */
  quality: z.int().positive(),
});
export type VideoJob = z.output<typeof videoJob>;

export const musicJob = z.object({
  ...common,
  wanted: z.union([z.object({ url: webUrl }), z.object({ artist: words, title: words })]),
});
export type MusicJob = z.output<typeof musicJob>;

export const jobProgress = z.object({
  stage: z.enum(['searching', 'downloading', 'converting']),
  percent: z.number().min(0).max(100).nullable(),
});
export type JobProgress = z.output<typeof jobProgress>;

/** What was asked for cannot be had. These say nothing of the platform's health. */
const USER_FAILURES = [
  'unsupported',
  'private',
  'gone',
  'drm',
  'country-blocked',
  'unknown-host',
  'live',
  'playlist',
  'too-long',
  'too-large',
  'empty',
  'not-media',
  'forbidden-address',
  'not-found',
  'no-open-copy',
  'cancelled',
  // Media was switched off while the request was open.
  'off',
] as const;
/** The site turns this server away, whatever the link. Cookies or a proxy mend it. */
const BLOCKS = ['blocked', 'needs-cookies'] as const;
const PLATFORM_FAILURES = [...BLOCKS, 'timed-out', 'source-failed', 'no-room', 'fault'] as const;
export type FailureReason = (typeof USER_FAILURES)[number] | (typeof PLATFORM_FAILURES)[number];

export const isUserFailure = (reason: FailureReason): boolean =>
  USER_FAILURES.some((one) => one === reason);
export const isBlock = (reason: FailureReason): boolean => BLOCKS.some((one) => one === reason);

export const jobResult = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('done'),
    format: z.enum(['mp4', 'm4a', 'mp3']),
    title: words,
    performer: words.nullable(),
    durationSeconds: z.number().min(0).max(1e6),
    width: z.int().min(1).max(20_000).nullable(),
    height: z.int().min(1).max(20_000).nullable(),
    hasThumbnail: z.boolean(),
  }),
  z.object({
    kind: z.literal('failed'),
    reason: z.enum([...USER_FAILURES, ...PLATFORM_FAILURES]),
    /** The end of the program's output, for the operator. Never shown to the user or logged. */
    detail: z.string().max(500),
  }),
]);
export type JobResult = z.output<typeof jobResult>;
