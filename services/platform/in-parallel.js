// JavaScript, because the console's pages load it too: see `office/console/assets.ts`.
import pMap from 'p-map';

/**
 * Runs `work` on a few items at a time. After a failure it starts no more, and throws once the work
 * under way has ended, so that the caller may then release its locks and files.
 * @template Item
 * @param {Iterable<Item> | AsyncIterable<Item>} items
 * @param {(item: Item) => Promise<void>} work
 */
export async function inParallel(items, work, concurrency = 6) {
  /** @type {Promise<void>[]} */
  const begun = [];
  try {
    await pMap(items, (item, index) => (begun[index] = work(item)), { concurrency });
  } finally {
    await Promise.allSettled(begun);
  }
}
