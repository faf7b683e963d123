import type { KnownClient } from '../directory/clients.ts';
import { plain, readName } from './words.ts';

/** A client's code at `[start, end)` of a text. */
export interface Mention {
  client: KnownClient;
  code: string;
  start: number;
  end: number;
}

export interface ClientIndex {
  /** In `plain` text. A code is never found inside a longer number or word. */
  codesIn(text: string): Mention[];
  /** Those with this name, whatever its letter case, quotes, legal form and word order. */
  named(name: string): KnownClient[];
}

export function nameKeys(name: string): string[] {
  const { words } = readName(name);
  return words.length > 0 ? [words.toSorted().join(' '), words.join('')] : [];
}

/** Also `Иванов И.И.` for `Иванов Иван Иванович`. */
function keysOf({ name }: KnownClient): string[] {
  const [surname, first, middle, more] = readName(name).words;
  const isPerson = first && !more && /(ич|на)$/.test(middle ?? '');
  return [...nameKeys(name), ...(isPerson ? nameKeys(`${surname} ${first[0]}${middle![0]}`) : [])];
}

export function indexClients(clients: readonly KnownClient[]): ClientIndex {
  const byCode = Map.groupBy(clients, ({ code }) => plain(code).replace(/[._-]+$/, ''));
  const longest = Math.max(0, ...byCode.keys().map(({ length }) => length));
  const keyed = clients.flatMap((client) => keysOf(client).map((key) => ({ key, client })));
  const byName = Map.groupBy(keyed, ({ key }) => key);
  return {
    codesIn(text) {
      const tokens = [...text.matchAll(/[\p{L}\p{M}]+|\p{N}+/gu)];
      const found: Mention[] = [];
      for (const [first, { index: start }] of tokens.entries()) {
        // A code such as AC-1 spans several tokens.
        for (let last = first; last < tokens.length; last++) {
          const end = tokens[last]!.index + tokens[last]![0].length;
          if (end - start > longest) break;
          const code = text.slice(start, end);
          for (const client of byCode.get(code) ?? []) found.push({ client, code, start, end });
        }
      }
      return found;
    },
    named(name) {
      const found = nameKeys(name).flatMap((key) => byName.get(key) ?? []);
      return [...new Set(found.map(({ client }) => client))];
    },
  };
}
