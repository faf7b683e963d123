import type { KnownClient } from '../directory/clients.ts';
import { createReader } from '../matching/folders.ts';
import { isShort, plain, tellingWords } from '../matching/words.ts';
import { indexNames, readName } from './client-names.ts';

/** Finds every client for whom a folder could be named so: by its code, its name or a part of that. */
export function indexClaimants(clients: readonly KnownClient[]): (name: string) => KnownClient[] {
  const [{ codesIn }, named] = [createReader(clients, []), indexNames(clients)];
  const byWord = Map.groupBy(
    clients.flatMap((client) => {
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
      ...fewest.filter(({ words }) => telling.every((word) => words.includes(word))),
    ];
    return [...new Set([...named(name), ...found.map(({ client }) => client)])];
  };
}
