import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from './logging.ts';

export interface Chore {
  name: string;
  everyMs: number;
  run: (stopping: AbortSignal) => Promise<unknown>;
  /** Waits, after the last run, for work that the runs have left going. */
  drain?: () => Promise<unknown>;
}

/**
 * Runs a chore now and after each pause, never twice at once. A run of failures is logged once.
 * The returned function stops it, and waits for the run in progress.
 */
export function repeat({ name, everyMs, run, drain }: Chore, log: Logger): () => Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const loop = (async () => {
    let failing = false;
    while (!signal.aborted) {
      try {
        await run(signal);
        if (failing) log.info({ chore: name }, 'chore works again');
        failing = false;
      } catch (error) {
        if (!failing) log.error({ error, chore: name }, 'chore fails');
        failing = true;
      }
      await sleep(everyMs, undefined, { signal }).catch(() => {});
    }
    await drain?.();
  })();
  return () => {
    controller.abort();
    return loop;
  };
}

/** As `repeat`, but resolves only once the first run has ended, well or not. */
export async function repeatAfterFirst(chore: Chore, log: Logger): Promise<() => Promise<void>> {
  const first = Promise.withResolvers<void>();
  const stop = repeat(
    { ...chore, run: (stopping) => chore.run(stopping).finally(first.resolve) },
    log,
  );
  await first.promise;
  return stop;
}
