import type { KnownClient } from '../directory/clients.ts';
import type { Reason } from '../batches/plan.ts';
import type { ClientIndex, Mention } from './client-index.ts';
import { isGeneric, isPeriod, isShort, plain, tellingWords, wordsOf } from './words.ts';

/** The one client, or why there is none and who was in question. */
export type Match =
  { client: KnownClient; reason?: never } | { client?: never; reason: Reason; codes: string[] };
/** Staff's word on a folder's name. With a null client, such a folder is nobody's. */
export type ConfirmedName = { name: string; client: KnownClient | null };

/** Both take `plain` names. A folder that is nobody's has the reason `no-rule`. */
export interface Reader {
  codesIn: (name: string) => Mention[];
  ownerOf: (name: string, depth: number) => Match;
}

export const folderKey = (name: string): string => wordsOf(name).join(' ') || plain(name);

export function decide(found: readonly KnownClient[], reason?: Reason): Match {
  const [client, rival] = new Set(found);
  if (client && !rival && !reason) return { client };
  const codes = [...new Set(found)].map(({ code }) => code);
  return { reason: reason ?? (client ? 'two-clients' : 'no-rule'), codes };
}

/** Whether a text has a word of the client's name, and no word or initial of somebody else's. */
function isPartOf(text: string, own: readonly string[]): boolean {
  const words = wordsOf(text);
  const initials = words.filter((word) => /^\p{L}$/u.test(word) && !isGeneric(word));
  return (
    words.some((word) => own.includes(word)) &&
    tellingWords(text).every((word) => own.includes(word)) &&
    initials.every((initial) => own.some((word) => word.startsWith(initial)))
  );
}

export function createReader(
  { codesIn, nameWords, named }: ClientIndex,
  confirmed: readonly ConfirmedName[],
): Reader {
  const byName = Map.groupBy(confirmed, ({ name }) => folderKey(name));

  function judge(name: string, depth: number): Match {
    const said = byName.get(folderKey(name));
    if (said) return decide(said.flatMap(({ client }) => client ?? []));
    const mentions = codesIn(name);
    // 1234 does not lead 1234-2, which may be the code of a client not yet added.
    const lead = mentions.findLast(
      (m) => m.start === 0 && /^($|[ _,(]|[-.]\D)/.test(name.slice(m.end)),
    );
    const isNobodys = isGeneric(name) && !(/\D/.test(name) && nameWords.has(name));
    if (!lead) return decide([], isNobodys ? 'no-rule' : 'unknown-folder');
    const { client, code, end } = lead;
    // A bare 15 is a day only inside another folder.
    if (isPeriod(name) && (depth > 0 || !/^(1[3-9]|[23]\d)$/.test(name)))
      return decide([client], 'maybe-period');
    // In `3 Василёк` or `1234 Василёк`, the number may be a place in a list or a case's.
    const [rest, own] = [name.slice(end), wordsOf(client.name)];
    const foreign = tellingWords(rest).filter((word) => !own.includes(word));
    // A shared surname is not enough: `76 Волков А.С.` may be another client's very name.
    const namesakes = rest ? named(rest) : [];
    const agrees = isShort(code)
      ? !rest || namesakes.includes(client) || (!namesakes[0] && isPartOf(rest, own))
      : !foreign.some((word) => nameWords.has(word)) &&
        (!namesakes[0] || namesakes.includes(client));
    const rivals = mentions
      .filter((m) => (m.start === 0 ? m.end === end : m.start > end && !isShort(m.code)))
      .map((m) => m.client);
    return decide(rivals, agrees ? undefined : 'maybe-not-code');
  }
  const judged: Map<string, Match>[] = [];
  function ownerOf(name: string, depth: number): Match {
    const known = (judged[depth] ??= new Map<string, Match>());
    return known.get(name) ?? known.set(name, judge(name, depth)).get(name)!;
  }
  return { codesIn, ownerOf };
}
