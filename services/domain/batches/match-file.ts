import { foldCode, withoutZeros } from '../directory/code-column.ts';
import type { KnownClient } from '../directory/clients.ts';
import { createCodeFinder, type Mention } from './find-codes.ts';
import { numberRole, SHORT_DIGITS } from './number-role.ts';
import type { Reason } from './plan.ts';

/** The one client whom a file is for, or why there is none and which codes were in play. */
export type Match = { client: KnownClient } | { reason: Reason; codes: string[] };

export interface Matcher {
  /**
   * The chosen folder never picks a client. If it is plainly one's, no file in it goes to another.
   * If it may be an unknown client's, only a manifest sends anything.
   */
  within(folder: string, choices: { hasManifest: boolean }): (match: Match) => Match;
  byPath(path: string): Match;
  /** `listed` is what `applyManifest` gave for this path. */
  byManifest(path: string, listed: readonly string[] | undefined): Match;
}

const codesOf = (mentions: Mention[]): string[] => [
  ...new Set(mentions.map(({ client }) => client.code)),
];
const couldBeCode = ({ role }: Mention): boolean => role !== 'other';
const isShortNumber = ({ role, client }: Mention): boolean =>
  role === 'doubtful' && client.code.length <= SHORT_DIGITS;

/** A doubtful mention never chooses a client, but it is enough to stop a file going to another. */
export function createMatcher(clients: readonly KnownClient[], year: number): Matcher {
  const findCodes = createCodeFinder(clients, year);
  const byCode = new Map(clients.map((client) => [foldCode(client.code), client]));
  const byNumber = Map.groupBy(clients, ({ code }) => withoutZeros(code));
  const lengths = new Set(clients.map(({ code }) => /^\d+$/.test(code) && code.length));

  /** The code that leads a folder's or a file's name, if it may be of a client not yet added. */
  function unknownCode(name: string): string[] {
    const [, digits, after = ''] = /^(\d+)(?![\p{L}\p{N}])(.*)/u.exec(name.toLowerCase()) ?? [];
    if (!digits || !lengths.has(digits.length) || byCode.has(digits)) return [];
    // 1234 is no stranger where it only begins the known code 1234-1.
    const [first] = findCodes(`${name}/`).flat();
    if (first?.client.code.startsWith(digits) && name.startsWith(first.client.code)) return [];
    return numberRole(digits, { before: '', after, year }) === 'code' ? [digits] : [];
  }

  return {
    within(folder, { hasManifest }) {
      const owners = findCodes(`${folder}/`)
        .flat()
        .filter(({ role }) => role === 'code');
      const unknown = hasManifest ? [] : unknownCode(folder);
      return (match) => {
        if (!('client' in match)) return match;
        if (owners.some(({ client }) => client !== match.client)) {
          const codes = codesOf([...owners, { ...match, role: 'code' }]);
          return { reason: 'folder-disagrees', codes };
        }
        return unknown.length > 0
          ? { reason: 'unknown-code', codes: [...unknown, match.client.code] }
          : match;
      };
    },

    byPath(path) {
      const parts = findCodes(path);
      const mentions = parts.flat().filter(couldBeCode);
      const codes = codesOf(mentions);
      const sure = mentions.find(({ role }) => role === 'code');
      if (sure && codes.length === 1) {
        // In 9999/Invoice_1234.pdf, 1234 may be the number of an invoice for somebody unknown.
        const upToCode = path.split('/', parts.findIndex((part) => part.includes(sure)) + 1);
        const unknown = upToCode.flatMap(unknownCode);
        return unknown.length > 0
          ? { reason: 'unknown-code', codes: [...unknown, ...codes] }
          : { client: sure.client };
      }
      if (sure) {
        const inOnePart = parts.some((part) => codesOf(part.filter(couldBeCode)).length > 1);
        return { reason: inOnePart ? 'two-codes' : 'folder-disagrees', codes };
      }
      if (mentions.some(({ role }) => role === 'look-alike')) {
        return { reason: 'look-alike', codes };
      }
      const numbers = codesOf(parts.flat());
      return { reason: numbers.length > 0 ? 'maybe-not-code' : 'no-code', codes: numbers };
    },

    byManifest(path, listed) {
      if (!listed) return { reason: 'not-in-manifest', codes: [] };
      const codes = [...new Map(listed.map((code) => [foldCode(code), code])).values()];
      if (codes.length === 0) return { reason: 'manifest-unclear', codes };
      if (codes.length > 1) return { reason: 'listed-twice', codes };
      const client = byCode.get(foldCode(codes[0]!));
      if (!client) return { reason: 'unknown-client', codes };

      // The manifest may choose among the codes in a name, but not overrule them all.
      const parts = findCodes(path).map((part) => part.filter(couldBeCode));
      const names = (part: Mention[]): boolean => part.some((found) => found.client === client);
      const against = parts
        .filter((part) => !names(part))
        .flat()
        .filter((found) => !isShortNumber(found));
      if (against.length > 0) {
        return { reason: 'manifest-disagrees', codes: [client.code, ...codesOf(against)] };
      }
      // A spreadsheet turns 007 into 7, who may be somebody else.
      const twins = byNumber.get(client.code) ?? [];
      if (twins.length > 1 && !parts.some(names)) {
        return { reason: 'lost-zeros', codes: twins.map(({ code }) => code) };
      }
      return { client };
    },
  };
}
