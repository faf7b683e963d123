import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { input, runFfmpeg } from './ffmpeg.ts';
import type { RunContext } from './run-program.ts';

/** The first look comes after the burst with which a station fills a player's buffer. */
const LOOK_EVERY_MS = 3_000;
const [FIRST_VERDICT_AT, MOST_LOOKS] = [3, 12];
/** Seconds of sound or picture for each second on the clock. */
const [SLOWEST, FASTEST] = [0.7, 1.4];

async function secondsSoFar(dir: string, context: RunContext): Promise<number | undefined> {
  const part = (await readdir(dir)).find((name) => /^source\..*\.part$/.test(name));
  if (part === undefined) return undefined;
  const args = [...input(join(dir, part)), '-c', 'copy', '-f', 'null', '-'];
  return runFfmpeg(args, context).catch(() => undefined);
}

/**
 * Whether the download in `dir` arrives as fast as it plays. Internet radio looks to yt-dlp like
 * any file without a length, and only this pace gives it away. Rejects once the context aborts.
 */
export async function arrivesLive(dir: string, context: RunContext): Promise<boolean> {
  let first: { seconds: number; atMs: number } | undefined;
  for (let look = 1; look <= MOST_LOOKS; look++) {
    await sleep(LOOK_EVERY_MS, undefined, { signal: context.signal });
    const [seconds, atMs] = [await secondsSoFar(dir, context), performance.now()];
    if (!seconds) continue;
    first ??= { seconds, atMs };
    const pace = (1_000 * (seconds - first.seconds)) / (atMs - first.atMs);
    if (look >= FIRST_VERDICT_AT && pace >= SLOWEST && pace <= FASTEST) return true;
  }
  return false;
}
