import { getHeapStatistics } from 'node:v8';
import type { Chore } from './repeat.ts';

/**
 * The share of a processor that an idle service spends on its chores and on being scraped. The event
 * loop's own figure would not do: on a crowded host it looks busy while it only waits for its turn.
 */
const IDLE_SHARE = 0.05;
/** A collection stops the process for tens of milliseconds, so it must be worth this much. */
const WORTHWHILE_BYTES = 1e6;

function heldBytes(): number {
  const heap = getHeapStatistics();
  return heap.total_physical_size + heap.external_memory;
}

/**
 * Gives memory back to the system while the service is idle. V8 does so by itself only after a
 * collection of the old generation, which an idle service seldom causes. It needs `--expose-gc`.
 */
export function idleMemoryChore(): Chore {
  let since = { cpu: process.cpuUsage(), at: performance.now() };
  let leastBytes = 0;
  return {
    name: 'give memory back',
    everyMs: 15_000,
    run() {
      const { user, system } = process.cpuUsage(since.cpu);
      const isIdle = (user + system) / 1_000 < IDLE_SHARE * (performance.now() - since.at);
      if (isIdle && heldBytes() > leastBytes + WORTHWHILE_BYTES) {
        // The only kind that also compacts the heap and shrinks its young generation.
        const collect = (): void =>
          globalThis.gc?.({ type: 'major', execution: 'sync', flavor: 'last-resort' });
        collect();
        // V8 drops bytecode that has not run for six collections, such as all that of the start.
        if (leastBytes === 0) for (let more = 0; more < 2; more += 1) collect();
        leastBytes = heldBytes();
      }
      since = { cpu: process.cpuUsage(), at: performance.now() };
      return Promise.resolve();
    },
  };
}
