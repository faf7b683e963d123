import type { KnownClient } from '../directory/clients.ts';
import type { ClientIndex } from '../matching/client-index.ts';
import { readName } from '../matching/client-names.ts';
import { isShort, plain, tellingWords } from '../matching/words.ts';

/**
 * Of each kind. A chain's branches all share their words, and each one's folder would list them
 * all. Staff who confirm a name against so many rivals learn nothing from one more.
 */
const MAX_CANDIDATES = 8;

/** The same clients must give the same few, or a confirmed name would seem to have new rivals. */
const inOrder = (clients: readonly KnownClient[]): KnownClient[] =>
  clients.toSorted((a, b) => (a.id < b.id ? -1 : 1));

/** Finds the clients for whom a folder could be named so: by its code, its name or a part of that. */
export function indexCandidates({
  clients,
  codesIn,
  named,
}: ClientIndex): (name: string) => KnownClient[] {
  const byWord = Map.groupBy(
    inOrder(clients).flatMap((client) => {
      const { words } = readName(client.name);
      return words.map((word) => ({ word, words, client }));
    }),
    ({ word }) => word,
  );
  return (name) => {
    const telling = tellingWords(readName(name).words.join(' '));
    const [fewest = []] = telling
      .map((word) => byWord.get(word) ?? [])
      .sort((a, b) => a.length - b.length);
    const found = [
      ...codesIn(plain(name)).filter(({ code, start }) => start === 0 || !isShort(code)),
      ...fewest
        .values()
        .filter(({ words }) => telling.every((word) => words.includes(word)))
        .take(MAX_CANDIDATES),
    ].map(({ client }) => client);
    return [...new Set([...inOrder(named(name)).slice(0, MAX_CANDIDATES), ...found])];
  };
}
