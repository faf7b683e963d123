import type { KnownClient } from '../directory/clients.ts';
import { LEGAL_FORM, plain, wordsOf } from './words.ts';

const SPELT_OUT: [RegExp, string][] = [
  [/общество с ограниченной ответственностью/, 'ооо'],
  [/((публичное|закрытое|открытое) )?акционерное общество/, 'ао'],
  [/индивидуальный предприниматель/, 'ип'],
];

/** A name's legal form, and its other words. Initials stay one word, so that they keep their order. */
export function readName(name: string): { form: string | undefined; words: string[] } {
  const text = SPELT_OUT.reduce((text, [long, short]) => text.replace(long, short), plain(name));
  // Müller is often typed Muller. Cyrillic keeps its marks: й is not и.
  const all = wordsOf(text.normalize('NFD').replace(/(?<=[a-z])\p{M}+/gu, ''));
  const at = all.length > 1 ? all.findIndex((word) => LEGAL_FORM.test(word)) : -1;
  const others = all.filter((_, place) => place !== at).join(' ');
  return {
    form: all[at],
    words: wordsOf(others.replace(/(?<!\S)(\p{L}) (\p{L})(?!\S)/gu, '$1$2')),
  };
}

function nameKeys(words: string[]): string[] {
  return words.length > 0 ? [words.toSorted().join(' '), words.join('')] : [];
}

/** Also `Иванов И.И.` for `Иванов Иван Иванович`. */
function keysOf({ name }: KnownClient): string[] {
  const { words } = readName(name);
  const [surname = '', first = '', middle = '', more] = words;
  const isPerson = !more && /(ич|на)$/.test(middle);
  return [...nameKeys(words), ...(isPerson ? nameKeys([surname, first[0]! + middle[0]!]) : [])];
}

/** Finds the clients of a name, whatever its letter case, quotes, legal form and word order. */
export function indexNames(clients: readonly KnownClient[]): (name: string) => KnownClient[] {
  const keyed = clients.flatMap((client) => keysOf(client).map((key) => ({ key, client })));
  const byKey = Map.groupBy(keyed, ({ key }) => key);
  return (name) => {
    const found = nameKeys(readName(name).words).flatMap((key) => byKey.get(key) ?? []);
    return [...new Set(found.map(({ client }) => client))];
  };
}
