import type { Queries } from '../../../platform/postgres/database.ts';
import { lapseLeases } from '../rules/breaks.ts';
import { gatherCases, type Case } from './load-links.ts';
import { beginChange, type LinkChange } from '../rules/link-change.ts';
import type { NamedAttempt } from '../rules/holder.ts';
import { commitChanges, overdueLinks, type LinkKey } from './link-rows.ts';
import type { Link } from '../link.ts';
import { RecentLinks } from './link-cache.ts';
import { createRounds } from './group-commit.ts';

/** A rule. It may run again on a fresh change, so it must touch nothing but the change. */
export type Decision<T> = (change: LinkChange, named: NamedAttempt | undefined) => T;

export interface LinkLedger {
  /**
   * Resolves once what the rule decided is committed, or with undefined if there is no such link.
   * A decision that no client waits for is `unhurried`.
   */
  decide<T>(key: LinkKey, decision: Decision<T>, pace?: 'unhurried'): Promise<T | undefined>;
  /** The link as this issuer last saw it, if that was a moment ago. It may be out of date. */
  guess(key: LinkKey): Readonly<Link> | undefined;
  /** Reports revoked links that may have open streams, and journals leases that lapsed unseen. */
  sweep(onRevoked: (linkIds: Set<number>) => void): Promise<void>;
}

interface Request {
  key: LinkKey;
  decision: Decision<unknown>;
}

interface Decided extends Case<Request> {
  change: LinkChange;
  outcomes: unknown[];
}

function decideCase({ reading, isGuess, entries }: Case<Request>): Decided {
  const change = beginChange(reading.link);
  lapseLeases(change);
  const outcomes = entries.map(({ entry: { work }, earlier }) => {
    // The attempt that a secret names may have been made earlier in this very round.
    const { attempt } = change.link;
    const isCurrent = attempt !== null && attempt.secretHash === work.key.secretHash;
    return work.decision(change, isCurrent ? attempt : earlier);
  });
  return { reading, isGuess, entries, change, outcomes };
}

/**
 * Applies rules to links in rounds. A round reads the links of all waiting requests in one
 * statement, decides in order of arrival, and commits in one more, so that simultaneous requests
 * share their round trips and their fsync. A request whose link somebody else changed in between
 * goes round again.
 */
export function createLinkLedger(
  queries: Queries,
  onCommit: (change: LinkChange) => void,
): LinkLedger {
  const recent = new RecentLinks();

  const submit = createRounds<Request>(async (waiting, goAgain) => {
    const { cases, unknown, outdated } = await gatherCases(queries, recent, waiting);
    for (const entry of unknown) entry.resolve(undefined);
    for (const entry of outdated) goAgain(entry);
    // The rules change a link in place, so it is no guess again until its change holds.
    for (const { reading } of cases) recent.forget(reading.link.id);
    const decided = cases.map(decideCase);

    function conclude({ reading, entries, outcomes }: Decided, holds: boolean): void {
      for (const [index, { entry }] of entries.entries()) {
        if (holds) {
          entry.resolve(outcomes[index]);
          recent.remember(reading, entry.work.key.tokenHash);
        } else {
          goAgain(entry);
        }
      }
    }

    // With nothing to commit, nothing would prove a guess right.
    for (const each of decided) if (!each.change.changed) conclude(each, !each.isGuess);
    const changed = decided.filter(({ change }) => change.changed);
    if (changed.length === 0) return;

    const changes = changed.map(({ change }) => change);
    const written = new Set(await commitChanges(queries, changes));
    for (const each of changed) {
      const holds = written.has(each.change.link.id);
      each.change.link.version += 1;
      if (holds) onCommit(each.change);
      conclude(each, holds);
    }
  });

  return {
    decide: <T>(key: LinkKey, decision: Decision<T>, pace?: 'unhurried') =>
      submit({ key, decision }, pace) as Promise<T | undefined>,
    guess: (key) => recent.find(key)?.link,
    async sweep(onRevoked) {
      const links = await overdueLinks(queries);
      onRevoked(new Set(links.filter(({ revoked }) => revoked).map(({ id }) => id)));
      const lapse = (id: number): Promise<unknown> =>
        submit({ key: { id }, decision() {} }, 'unhurried');
      await Promise.all(links.map(({ id }) => lapse(id)));
    },
  };
}
