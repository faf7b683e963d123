import { z } from 'zod';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const WEEK_MS = 7 * 24 * HOUR_MS;

/** Let's Encrypt issues five certificates a week for one name. After three, this keeps to that. */
const QUICK_ISSUES = 3;
const SLOW_ISSUE_PAUSE_MS = 60 * HOUR_MS;

/** Each step is recorded before it is taken, so a crash at any point still counts. In epoch ms. */
export const triesSchema = z.object({
  /** Orders begun since the last certificate was stored. */
  unfinished: z.int().min(0),
  lastBegunAt: z.number(),
  /** When the CA was asked to sign. It may have, even if no answer came. */
  signingsAt: z.array(z.number()),
  /** From the CA's Retry-After. */
  notBefore: z.number(),
});
export type Tries = z.output<typeof triesSchema>;

export const NO_TRIES: Tries = { unfinished: 0, lastBegunAt: 0, signingsAt: [], notBefore: 0 };

/**
 * Let's Encrypt allows five failed validations an hour, and pauses a name after 1,152 in a row, of
 * which it forgives one a day. This makes at most four an hour, and in the end one a day.
 */
function pauseAfterMs(failures: number): number {
  if (failures <= 3) return [0, 2, 10, 30][failures]! * MINUTE_MS;
  if (failures <= 72) return HOUR_MS;
  return failures <= 200 ? 6 * HOUR_MS : 24 * HOUR_MS;
}

export function nextTryAt({ unfinished, lastBegunAt, signingsAt, notBefore }: Tries): number {
  const lastSigningAt = signingsAt.at(-1) ?? 0;
  const recent = signingsAt.filter((at) => at > lastSigningAt - WEEK_MS);
  return Math.max(
    notBefore,
    lastBegunAt + pauseAfterMs(unfinished),
    recent.length >= QUICK_ISSUES ? lastSigningAt + SLOW_ISSUE_PAUSE_MS : 0,
  );
}

export function withBegun(tries: Tries, now: number): Tries {
  return { ...tries, unfinished: tries.unfinished + 1, lastBegunAt: now };
}

export function withSigning(tries: Tries, now: number): Tries {
  return { ...tries, signingsAt: [...tries.signingsAt, now].slice(-QUICK_ISSUES) };
}
