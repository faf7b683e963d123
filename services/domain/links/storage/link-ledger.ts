import type { Queries } from '../../../platform/postgres/database.ts';
import type { Link } from '../link.ts';
import { lapseLeases, nextDeadline } from '../rules/breaks.ts';
import type { NamedAttempt } from '../rules/holder.ts';
import { beginChange, type LinkChange } from '../rules/link-change.ts';
import { judgeSilence } from '../rules/silence.ts';
import { createGroupCommit, type Priority } from './group-commit.ts';
import { LinkCache } from './link-cache.ts';
import { commitChanges, overdueLinks, type LinkKey } from './link-rows.ts';
import { loadLinks, type LoadedLink } from './load-links.ts';

/**
 * A function from `rules/`. `named` is the attempt whose secret is in the key, if there is one.
 * After a conflict the rule runs again on a fresh copy, so it must touch nothing but `change`.
 */
export type Rule<T> = (change: LinkChange, named: NamedAttempt | undefined) => T;

/** The issuer's only way to read and change links. */
export interface LinkLedger {
  /** Resolves to the rule's result once its change is committed; undefined for an unknown link. */
  decide<T>(key: LinkKey, rule: Rule<T>, priority?: Priority): Promise<T | undefined>;
  /** The link from this issuer's cache. It may be out of date. */
  cached(key: LinkKey): Readonly<Link> | undefined;
  /** Reports revoked links that may still have open streams, and journals lapsed leases. */
  sweep(onRevoked: (linkIds: Set<number>) => void): Promise<void>;
}

interface Work {
  key: LinkKey;
  rule: Rule<unknown>;
}

interface Decided extends LoadedLink<Work> {
  change: LinkChange;
  outcomes: unknown[];
}

function applyRules({ entry, fromCache, tasks }: LoadedLink<Work>): Decided {
  const change = beginChange(entry.link);
  lapseLeases(change);
  const outcomes = tasks.map(({ task: { work }, named }) => {
    // An earlier task of this group may have made the attempt, which the database has not seen yet.
    const { attempt } = change.link;
    const isCurrent = attempt !== null && attempt.secretHash === work.key.secretHash;
    return work.rule(change, isCurrent ? attempt : named);
  });
  return { entry, fromCache, tasks, change, outcomes };
}

/**
 * For each group of waiting calls: loads their links, applies their rules in order of arrival, and
 * commits all the changes in one statement. Locking is optimistic: if another process has changed
 * a link in between, that link is not written, and its calls are retried.
 */
export function createLinkLedger(
  queries: Queries,
  onCommit: (change: LinkChange) => void,
): LinkLedger {
  const cache = new LinkCache();
  /** When the present run of sweeps that reached Postgres began. */
  let servingSince: number | undefined;

  const submit = createGroupCommit<Work>(async (group, retry) => {
    const { links, unknown, stale } = await loadLinks(queries, cache, group);
    for (const task of unknown) task.resolve(undefined);
    for (const task of stale) retry(task);
    // Rules change a link in place. Evict it, so that nobody reads a change before it is committed.
    for (const { entry } of links) cache.evict(entry.link.id);
    const decided = links.map(applyRules);

    function conclude({ entry, tasks, outcomes }: Decided, wasCurrent: boolean): void {
      for (const [index, { task }] of tasks.entries()) {
        if (wasCurrent) {
          task.resolve(outcomes[index]);
          cache.store(entry, task.work.key.tokenHash);
        } else {
          retry(task);
        }
      }
    }

    // Only a commit checks a cached link's version. With nothing to commit, retry with a read.
    for (const each of decided) if (!each.change.changed) conclude(each, !each.fromCache);
    const changed = decided.filter(({ change }) => change.changed);
    if (changed.length === 0) return;

    const changes = changed.map(({ change }) => change);
    const written = new Set(await commitChanges(queries, changes));
    for (const each of changed) {
      const wasCurrent = written.has(each.change.link.id);
      each.change.link.version += 1;
      if (wasCurrent) onCommit(each.change);
      conclude(each, wasCurrent);
    }
  });

  return {
    decide: <T>(key: LinkKey, rule: Rule<T>, priority?: Priority) =>
      submit({ key, rule }, priority) as Promise<T | undefined>,
    cached: (key) => cache.find(key)?.link,
    async sweep(onRevoked) {
      const links = await overdueLinks(queries).catch((error: unknown) => {
        servingSince = undefined;
        throw error;
      });
      servingSince ??= performance.now();
      const servingMs = Math.floor(performance.now() - servingSince);
      onRevoked(new Set(links.filter(({ revoked }) => revoked).map(({ id }) => id)));
      // `lapseLeases` runs before every rule.
      function rule(change: LinkChange): void {
        judgeSilence(change, servingMs);
        // A revocation can cancel a deadline, and only a commit takes the link out of the sweep.
        if (nextDeadline(change.link) === null) change.changed = true;
      }
      await Promise.all(links.map(({ id }) => submit({ key: { id }, rule }, 'background')));
    },
  };
}
