import { setTimeout as sleep } from 'node:timers/promises';
import { withDeadline } from '../deadline.ts';
import type { Logger } from './logging.ts';
import { createWakeUp, type WakeUp } from './wake-up.ts';

/** A run that has nothing to do may resolve to this. The next pause is then longer by `ms`. */
export class Rest {
  readonly take: (stopping: AbortSignal) => Promise<void>;

  constructor(ms: number, wakeUp: WakeUp = createWakeUp()) {
    this.take = (stopping) => wakeUp.wait(ms, stopping);
  }
}

export interface Chore {
  name: string;
  everyMs: number;
  run: (stopping: AbortSignal) => Promise<unknown>;
  /** Waits, after the last run, for work that the runs have left going. */
  drain?: () => Promise<unknown>;
}

/** A run that takes longer goes on beside the next, so none can hold up the rest. */
const TURN_MS = 50;
let lastTurn: Promise<unknown> = Promise.resolve();

/**
 * A service's chores take turns. Two polls at once would open a second connection to Postgres, only
 * for it to be closed as idle, and starting one costs as much as dozens of polls.
 */
function inTurn(run: () => Promise<unknown>): Promise<unknown> {
  const running = lastTurn.then(run);
  lastTurn = lastTurn.then(() => withDeadline(running, TURN_MS)).catch(() => {});
  return running;
}

/**
 * Runs a chore now and after each pause, never twice at once. A run of failures is logged once.
 * The returned function stops it, and waits for the run in progress.
 */
export function repeat({ name, everyMs, run, drain }: Chore, log: Logger): () => Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const runUnlessStopped = async (): Promise<unknown> => signal.aborted || run(signal);
  const loop = (async () => {
    let failing = false;
    while (!signal.aborted) {
      let outcome: unknown;
      try {
        // A chore with hardly any pause is a listener, which waits in its run and must not be late.
        outcome = await (everyMs < TURN_MS ? run(signal) : inTurn(runUnlessStopped));
        if (failing) log.info({ chore: name }, 'chore works again');
        failing = false;
      } catch (error) {
        if (!failing) log.error({ error, chore: name }, 'chore fails');
        failing = true;
      }
      await sleep(everyMs, undefined, { signal }).catch(() => {});
      if (outcome instanceof Rest) await outcome.take(signal);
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
