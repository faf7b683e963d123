import type { Queries } from '../../../platform/postgres/database.ts';
import type { NamedAttempt } from '../rules/holder.ts';
import type { Task } from './group-commit.ts';
import type { CacheEntry, LinkCache } from './link-cache.ts';
import { findLinks, type LinkKey } from './link-rows.ts';

/** One link, with the tasks of a group that concern it, in order of arrival. */
export interface LoadedLink<Work> {
  entry: CacheEntry;
  /** A link from the cache may be out of date. */
  fromCache: boolean;
  /** `named` is the attempt that the database found for the secret in the task's key. */
  tasks: { task: Task<Work>; named?: NamedAttempt }[];
}

/**
 * Finds each task's link in the cache, or else in the database, with one statement for all. A
 * retried task bypasses the cache.
 *
 * `unknown` are the tasks whose key matches no link. `stale` are cache hits that must be retried:
 * their entry expired while the statement ran, or the statement read the same link for another
 * task.
 */
export async function loadLinks<Work extends { key: LinkKey }>(
  queries: Queries,
  cache: LinkCache,
  tasks: Task<Work>[],
): Promise<{ links: LoadedLink<Work>[]; unknown: Task<Work>[]; stale: Task<Work>[] }> {
  const { misses = [], hits = [] } = Object.groupBy(tasks, ({ work, retries }) =>
    retries === 0 && cache.find(work.key) ? 'hits' : 'misses',
  );
  const keys = misses.map(({ work }) => work.key);
  const rows = keys.length > 0 ? await findLinks(queries, keys) : [];

  const links = new Map<number, LoadedLink<Work>>();
  const localMs = performance.now();
  function loadOnce(entry: CacheEntry, fromCache: boolean): LoadedLink<Work> {
    const loaded = links.get(entry.link.id) ?? { entry, fromCache, tasks: [] };
    links.set(entry.link.id, loaded);
    return loaded;
  }

  const unknown = new Set(misses);
  for (const row of rows) {
    const loaded = loadOnce({ link: row.link, databaseMs: row.link.now, localMs }, false);
    for (const { index, attemptId, network } of row.keys) {
      const task = misses[index]!;
      const named = attemptId === null ? undefined : { id: attemptId, network };
      loaded.tasks.push({ task, named });
      unknown.delete(task);
    }
  }

  const stale: Task<Work>[] = [];
  for (const task of hits) {
    const entry = cache.find(task.work.key);
    const loaded = entry && loadOnce(entry, true);
    if (loaded?.fromCache) loaded.tasks.push({ task });
    else stale.push(task);
  }
  return { links: [...links.values()], unknown: [...unknown], stale };
}
