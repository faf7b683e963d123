import type { KnownClient } from '../directory/clients.ts';
import type { ClientIndex } from './client-index.ts';
import { isGeneric, isPeriod, isShortNumber, plain, readName, wordsOf } from './words.ts';

/** Staff's word on a folder's name. A null client says that such a folder is nobody's. */
export interface ConfirmedName {
  name: string;
  client: KnownClient | null;
}

/** A confirmed name is known again in another letter case, and with other quotes or spaces. */
export const folderKey = (name: string): string => wordsOf(name).join(' ') || plain(name);

export type Owner =
  | { kind: 'client'; clients: [KnownClient] }
  /** `nobody` is staff's word, and `generic` a month or a kind of paper. */
  | { kind: 'nobody' | 'generic'; clients: [] }
  | { kind: 'maybe-period' | 'maybe-not-code' | 'two-clients' | 'unknown'; clients: KnownClient[] };

export type OwnerOf = (name: string, place?: number) => Owner;

/** Whose a folder is, by its `plain` name and its depth. */
export function folderOwners(index: ClientIndex, confirmed: readonly ConfirmedName[]): OwnerOf {
  const byKey = Map.groupBy(confirmed, ({ name }) => folderKey(name));

  function judge(name: string, isNested: boolean): Owner {
    const said = [...new Set(byKey.get(folderKey(name))?.map(({ client }) => client))];
    if (said.length > 1) return { kind: 'two-clients', clients: said.filter((c) => c !== null) };
    if (said[0]) return { kind: 'client', clients: [said[0]] };
    if (said[0] === null) return { kind: 'nobody', clients: [] };

    const mentions = index.codesIn(name);
    // 1234 does not lead 1234-2 or 1234.5, which may be the code of a client not yet added.
    const leading = mentions.filter(
      (m) => m.start === 0 && /^($|[ _,(]|[-.]\D)/.test(name.slice(m.end)),
    );
    const lead = leading.at(-1);
    if (!lead) {
      const clients = index.named(name);
      return clients.length === 0 && isGeneric(name)
        ? { kind: 'generic', clients: [] }
        : { kind: 'unknown', clients };
    }
    const { client, code, end } = lead;
    if (isPeriod(name, { isNested })) return { kind: 'maybe-period', clients: [client] };

    const rest = name.slice(end);
    const named = [...index.named(rest), ...(rest ? index.named(name) : [])];
    const rivals = [
      ...(named.includes(client) ? [] : named),
      ...mentions
        .filter((m) => (m.start === 0 ? m.end === end : m.start > end && !isShortNumber(m.code)))
        .map((m) => m.client),
    ];
    const clients = [...new Set([client, ...rivals])];
    if (clients.length > 1) return { kind: 'two-clients', clients };
    // `3 Василёк` may be the third of a list, unless client 3 is Василёк.
    const [{ words }, own] = [readName(rest), readName(client.name).words];
    const agrees = named.includes(client) || words.every((word) => own.includes(word));
    return {
      kind: isShortNumber(code) && !agrees ? 'maybe-not-code' : 'client',
      clients: [client],
    };
  }

  const known = new Map<string, Owner>();
  return (name, place = 0) => {
    const key = `${place > 0} ${name}`;
    if (!known.has(key)) known.set(key, judge(name, place > 0));
    return known.get(key)!;
  };
}
