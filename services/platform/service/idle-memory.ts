import { getHeapStatistics } from 'node:v8';
import type { Chore } from './repeat.ts';

/**
 * The share of a processor that an idle service spends on its chores and on being scraped. The event
 * loop's own figure would not do: on a crowded host it looks busy while it only waits for its turn.
 */
const IDLE_SHARE = 0.05;
/** A collection takes about 100 ms of processor time, so it must be worth this much. */
const WORTHWHILE_BYTES = 1e6;
/**
 * It also discards the optimised code, which takes a second of processor time to make again. So
 * since its last work or collection, a service must have been idle at this many looks in a row.
 */
const IDLE_LOOKS = 3;

function heldBytes(): number {
  const heap = getHeapStatistics();
  return heap.total_physical_size + heap.external_memory;
}

/**
 * Gives memory back to the system while the service is idle. It needs `--expose-gc`, and replaces
 * V8's own memory reducer, which acts seconds after a burst, and seldom in a service that stays idle.
 */
export function idleMemoryChore(): Chore {
  let since = { cpu: process.cpuUsage(), at: performance.now() };
  let leastBytes = 0;
  let idleLooks = 0;
  return {
    name: 'give memory back',
    everyMs: 15_000,
    run() {
      const { user, system } = process.cpuUsage(since.cpu);
      const isIdle = (user + system) / 1_000 < IDLE_SHARE * (performance.now() - since.at);
      idleLooks = isIdle ? idleLooks + 1 : 0;
      if (idleLooks >= IDLE_LOOKS && heldBytes() > leastBytes + WORTHWHILE_BYTES) {
        // The only kind that also compacts the heap and shrinks its young generation.
        const collect = (): void =>
          globalThis.gc?.({ type: 'major', execution: 'sync', flavor: 'last-resort' });
        collect();
        // V8 drops bytecode that has not run for six collections, such as all that of the start.
        if (leastBytes === 0) for (let more = 0; more < 2; more += 1) collect();
        leastBytes = heldBytes();
        idleLooks = 0;
      }
      since = { cpu: process.cpuUsage(), at: performance.now() };
      return Promise.resolve();
    },
  };
}
