import type { ClientIndex } from '../matching/client-index.ts';
import { createReader, folderKey, type ConfirmedName } from '../matching/folders.ts';
import { namesOf } from '../matching/match-path.ts';
import { isPeriod } from '../matching/words.ts';

/**
 * Leaves out a saved name such as `12` unless it stands beside other clients' folders. Alone or among
 * months it is as likely December, with everybody's files in it.
 */
export function withoutLonePeriods(
  saved: readonly ConfirmedName[],
  given: readonly ConfirmedName[],
  index: ClientIndex,
  paths: readonly string[],
): readonly ConfirmedName[] {
  const { periods = [], others = [] } = Object.groupBy(saved, ({ name, client }) =>
    client && isPeriod(name) ? 'periods' : 'others',
  );
  if (periods.length === 0) return saved;
  const { ownerOf } = createReader(index, [...others, ...given]);
  const periodKeys = new Set(periods.map(({ name }) => folderKey(name)));
  const lone = new Set<string>();

  function walk(level: string[][], depth: number): void {
    const folders = Map.groupBy(
      level.filter((names) => names.length > depth + 1),
      (names) => names[depth]!,
    );
    const hasClients = folders.keys().some((name) => ownerOf(name, depth).client);
    for (const [name, below] of folders) {
      const key = folderKey(name);
      const isClients = periodKeys.has(key) ? hasClients : ownerOf(name, depth).client;
      if (isClients) continue;
      if (periodKeys.has(key)) lone.add(key);
      walk(below, depth + 1);
    }
  }
  walk(paths.map(namesOf), 0);
  return [...others, ...periods.filter(({ name }) => !lone.has(folderKey(name)))];
}
