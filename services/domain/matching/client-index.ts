import type { KnownClient } from '../directory/clients.ts';
import { indexNames } from './client-names.ts';
import { plain, wordsOf } from './words.ts';

/** A client's code at `[start, end)` of a name, with no letter or digit touching it. */
export type Mention = { client: KnownClient; code: string; start: number; end: number };

/** The office's clients, arranged for look-ups. A plan builds it once, since they may be thousands. */
export interface ClientIndex {
  clients: readonly KnownClient[];
  /** Takes a `plain` name. */
  codesIn: (name: string) => Mention[];
  /** Every word of every client's name. */
  nameWords: ReadonlySet<string>;
  named: ReturnType<typeof indexNames>;
}

export function indexClients(clients: readonly KnownClient[]): ClientIndex {
  const byCode = Map.groupBy(clients, ({ code }) => plain(code).replace(/[._-]+$/, ''));
  const nameWords = new Set(clients.flatMap(({ name }) => wordsOf(name)));
  const longest = Math.max(...byCode.keys().map(({ length }) => length));

  function codesIn(name: string): Mention[] {
    const starts = [...name.matchAll(/(?<![\p{L}\p{N}])[\p{L}\p{N}]/gu)];
    return starts.flatMap(({ index: start }) =>
      [...name.slice(start, start + longest + 1).matchAll(/[\p{L}\p{N}]+/gu)].flatMap((token) => {
        const end = start + token.index + token[0].length;
        const code = name.slice(start, end);
        return (byCode.get(code) ?? []).map((client) => ({ client, code, start, end }));
      }),
    );
  }

  // Built on first use: most plans ask about no name.
  let named: ClientIndex['named'] | undefined;
  return { clients, codesIn, nameWords, named: (name) => (named ??= indexNames(clients))(name) };
}
