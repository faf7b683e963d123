import type { Queries } from '../../../platform/postgres/database.ts';
import type { NamedAttempt } from '../rules/holder.ts';
import { findLinks, type LinkKey } from './link-rows.ts';
import type { Reading, RecentLinks } from './link-cache.ts';
import type { Entry } from './group-commit.ts';

/** One link in a round, with the entries that concern it in order of arrival. */
export interface Case<Work> {
  reading: Reading;
  /** Whether the link comes from memory, and so may be out of date. */
  isGuess: boolean;
  entries: { entry: Entry<Work>; earlier?: NamedAttempt }[];
}

export interface Docket<Work> {
  cases: Case<Work>[];
  /** Their keys name no link. */
  unknown: Entry<Work>[];
  /** Their guesses ran out during the read, or the read has brought their link afresh. */
  outdated: Entry<Work>[];
}

/** Sorts entries by link. Those that cannot go by a guess are read, all in one statement. */
export async function gatherCases<Work extends { key: LinkKey }>(
  queries: Queries,
  recent: RecentLinks,
  entries: Entry<Work>[],
): Promise<Docket<Work>> {
  const { toRead = [], guessed = [] } = Object.groupBy(entries, ({ work, losses }) =>
    losses === 0 && recent.find(work.key) ? 'guessed' : 'toRead',
  );
  const keys = toRead.map(({ work }) => work.key);
  const rows = keys.length > 0 ? await findLinks(queries, keys) : [];

  const cases = new Map<number, Case<Work>>();
  const localMs = performance.now();
  function caseOf(reading: Reading, isGuess: boolean): Case<Work> {
    const known = cases.get(reading.link.id) ?? { reading, isGuess, entries: [] };
    cases.set(reading.link.id, known);
    return known;
  }

  const unknown = new Set(toRead);
  for (const { keyIndex, link, attemptId, network } of rows) {
    const entry = toRead[keyIndex]!;
    const earlier = attemptId === null ? undefined : { id: attemptId, network };
    caseOf({ link, databaseMs: link.now, localMs }, false).entries.push({ entry, earlier });
    unknown.delete(entry);
  }

  const outdated: Entry<Work>[] = [];
  for (const entry of guessed) {
    const guess = recent.find(entry.work.key);
    const known = guess && caseOf(guess, true);
    if (known?.isGuess) known.entries.push({ entry });
    else outdated.push(entry);
  }
  return { cases: [...cases.values()], unknown: [...unknown], outdated };
}
