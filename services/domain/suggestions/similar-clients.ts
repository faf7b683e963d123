import { withoutZeros } from '../directory/code-column.ts';
import type { KnownClient } from '../directory/clients.ts';
import { readName } from '../matching/client-names.ts';
import { plain } from '../matching/words.ts';
import { indexSlips } from './slips.ts';

export interface Similar {
  /** Those whose name has all of its words and more, so that it may be their short name. */
  longer: KnownClient[];
  /** Those a letter away, those whose whole name is in it, and those whose code it looks like. */
  near: KnownClient[];
}

/** A word that more clients share, such as "дом", tells none of them apart. */
const MAX_SHARING = 50;

const [CYRILLIC, LATIN] = ['авекмнорстух', 'abekmhopctyx'];
const shapeOf = (text: string): string =>
  text.replace(/[авекмнорстух]/g, (letter) => LATIN[CYRILLIC.indexOf(letter)]!);

const nameShape = (words: string[]): string => shapeOf(words.toSorted().join(''));
const codeShape = (code: string): string => `code ${withoutZeros(shapeOf(plain(code)))}`;

/** Finds the clients whom a folder's name resembles without naming them. */
export function indexSimilar(clients: readonly KnownClient[]): (name: string) => Similar {
  const entries = clients.map((client) => ({ client, words: readName(client.name).words }));
  const byKey = new Map<string, typeof entries>();
  for (const entry of entries) {
    const { client, words } = entry;
    const keys = [...words.map((word) => `word ${word}`), codeShape(client.code)];
    for (const key of new Set(keys)) {
      if (!byKey.get(key)?.push(entry)) byKey.set(key, [entry]);
    }
  }
  const letterAway = indexSlips(entries.map(({ words }) => nameShape(words)));
  const find = (key: string): typeof entries => byKey.get(key) ?? [];
  const isWithin = (part: string[], whole: string[]): boolean =>
    part.length > 0 && part.length < whole.length && part.every((word) => whole.includes(word));

  return (name) => {
    const { words } = readName(name);
    const sharing = words.map((word) => find(`word ${word}`)).sort((a, b) => a.length - b.length);
    const telling = sharing.filter(({ length }) => length <= MAX_SHARING).flat();
    const near = [
      ...[name, ...name.split(/[ _]/, 1)].map(codeShape).flatMap(find),
      ...telling.filter((entry) => isWithin(entry.words, words)),
      ...letterAway(nameShape(words)).map((place) => entries[place]!),
    ];
    const longer = (sharing[0] ?? []).values().filter((entry) => isWithin(words, entry.words));
    return {
      longer: [...longer.take(MAX_SHARING)].map(({ client }) => client),
      near: near.map(({ client }) => client),
    };
  };
}
