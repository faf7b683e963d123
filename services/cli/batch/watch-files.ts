import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { QUIET_MS } from '../../domain/batches/upload-files.js';
import { inParallel } from '../../platform/in-parallel.js';

const POLL_MS = 250;

export interface Watch {
  /** Whether a file differs from what it was when the watch began. */
  hasChanged(path: string): Promise<boolean>;
  /** Ends once each file has been quiet for long enough, or has changed. */
  settle(onWait: (doneMs: number, allMs: number) => void): Promise<void>;
}

/**
 * How long a file must still be watched. A date in the future says nothing of its age. Nor does
 * any date on a share, whose clock may be behind, so that a file being written looks old.
 */
function msToWatch(mtimeMs: number, isOnShare: boolean): number {
  return isOnShare ? QUIET_MS : Math.min(QUIET_MS, mtimeMs + QUIET_MS - Date.now());
}

/** Notes each file's size and date. The time until `settle`, spent on hashing, counts as watched. */
export async function watchFiles(
  root: string,
  paths: readonly string[],
  { isOnShare }: { isOnShare: boolean },
): Promise<Watch> {
  const look = (path: string): Promise<{ size: number; mtimeMs: number }> =>
    stat(join(root, path)).catch(() => ({ size: -1, mtimeMs: 0 }));
  const seen = new Map<string, { size: number; mtimeMs: number; quietAt: number }>();
  await inParallel(paths, async (path) => {
    const { size, mtimeMs } = await look(path);
    seen.set(path, { size, mtimeMs, quietAt: performance.now() + msToWatch(mtimeMs, isOnShare) });
  });

  async function hasChanged(path: string): Promise<boolean> {
    const [before, now] = [seen.get(path)!, await look(path)];
    return now.size !== before.size || now.mtimeMs !== before.mtimeMs;
  }

  async function settle(onWait: (doneMs: number, allMs: number) => void): Promise<void> {
    const start = performance.now();
    const end = Math.max(...seen.values().map(({ quietAt }) => quietAt));
    for (const [path, { quietAt }] of seen) {
      for (let now; (now = performance.now()) < quietAt && !(await hasChanged(path));) {
        onWait(now - start, end - start);
        await sleep(POLL_MS);
      }
    }
  }

  return { hasChanged, settle };
}
