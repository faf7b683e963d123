import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from './logging.ts';

export interface Chore {
  name: string;
  everyMs: number;
  run: (stopping: AbortSignal) => Promise<unknown>;
}

/**
 * Runs a chore now and after each pause, never twice at once. A run of failures is logged once.
 * The returned function stops it, and waits for the run in progress.
 */
export function repeat({ name, everyMs, run }: Chore, log: Logger): () => Promise<void> {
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
  })();
  return () => {
    controller.abort();
    return loop;
  };
}
