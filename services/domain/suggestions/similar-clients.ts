import { withoutZeros } from '../directory/code-column.ts';
import type { KnownClient } from '../directory/clients.ts';
import { plain } from '../matching/words.ts';
import { readName } from './client-names.ts';

export interface Similar {
  /** Those whose name has all of its words and more, so that it may be their short name. */
  longer: KnownClient[];
  /** Those a letter away, those whose whole name is in it, and those whose code it looks like. */
  near: KnownClient[];
}

/** Past this many letters a name is not searched for slips, whose index grows as the square. */
const MAX_SPELT_LETTERS = 40;
/** A word that more clients share, such as "дом", tells none of them apart. */
const MAX_SHARING = 50;

const [CYRILLIC, LATIN] = ['авекмнорстух', 'abekmhopctyx'];
const shapeOf = (text: string): string =>
  text.replace(/[авекмнорстух]/g, (letter) => LATIN[CYRILLIC.indexOf(letter)]!);

/** Two names are a letter apart if they meet once each has lost a letter or none. */
function slipsOf(words: string[]): string[] {
  const text = shapeOf(words.toSorted().join(''));
  if (text.length < 4 || text.length > MAX_SPELT_LETTERS) return [text];
  return [text, ...[...text].map((_, at) => text.slice(0, at) + text.slice(at + 1))];
}

const codeShape = (code: string): string => `code ${withoutZeros(shapeOf(plain(code)))}`;

/** Finds the clients whom a folder's name resembles without naming them. */
export function indexSimilar(clients: readonly KnownClient[]): (name: string) => Similar {
  const entries = clients.map((client) => ({ client, words: readName(client.name).words }));
  const byKey = new Map<string, typeof entries>();
  for (const entry of entries) {
    const { client, words } = entry;
    const keys = [
      ...slipsOf(words),
      ...words.map((word) => `word ${word}`),
      codeShape(client.code),
    ];
    for (const key of new Set(keys)) {
      if (!byKey.get(key)?.push(entry)) byKey.set(key, [entry]);
    }
  }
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
      ...slipsOf(words).flatMap((slip) => find(slip).slice(0, MAX_SHARING)),
    ];
    const longer = (sharing[0] ?? []).values().filter((entry) => isWithin(words, entry.words));
    return {
      longer: [...longer.take(MAX_SHARING)].map(({ client }) => client),
      near: near.map(({ client }) => client),
    };
  };
}
