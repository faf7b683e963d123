import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { input, runFfmpeg } from './ffmpeg.ts';
import { probe } from './probe.ts';
import type { RunContext } from './run-program.ts';

/** The first look comes after the burst with which a station fills a player's buffer. */
const LOOK_EVERY_MS = 3_000;
const [FIRST_VERDICT_AT, MOST_LOOKS] = [3, 12];
/** Seconds of sound or picture for each second on the clock. */
const [SLOWEST, FASTEST] = [0.7, 1.4];

interface Look {
  /** What has arrived. */
  seconds: number;
  /** What the container declares. For a stream it is missing, or an estimate that grows. */
  declaredSeconds: number | null;
  atMs: number;
}

async function lookAt(dir: string, context: RunContext): Promise<Look | undefined> {
  const part = (await readdir(dir)).find((name) => /^source\..*\.part$/.test(name));
  if (part === undefined) return undefined;
  const file = join(dir, part);
  const { durationSeconds } = await probe(file, context);
  const seconds = await runFfmpeg([...input(file), '-c', 'copy', '-f', 'null', '-'], context);
  return { seconds, declaredSeconds: durationSeconds, atMs: performance.now() };
}

/** A file that has grown, and still declares the same length ahead of it, has an end. */
function declaresEnd(first: Look, { seconds, declaredSeconds }: Look): boolean {
  const isKept = declaredSeconds !== null && declaredSeconds === first.declaredSeconds;
  return isKept && seconds > first.seconds && declaredSeconds > first.seconds + 1;
}

/**
 * Whether the download in `dir` declares no end and arrives as fast as it plays. Internet radio
 * looks to yt-dlp like any file without a length. Rejects once the context aborts.
 */
export async function arrivesLive(dir: string, context: RunContext): Promise<boolean> {
  let first: Look | undefined;
  for (let count = 1; count <= MOST_LOOKS; count++) {
    await sleep(LOOK_EVERY_MS, undefined, { signal: context.signal });
    const look = await lookAt(dir, context).catch(() => undefined);
    if (!look?.seconds) continue;
    first ??= look;
    if (declaresEnd(first, look)) return false;
    const pace = (1_000 * (look.seconds - first.seconds)) / (look.atMs - first.atMs);
    if (count >= FIRST_VERDICT_AT && pace >= SLOWEST && pace <= FASTEST) return true;
  }
  return false;
}
