import type { KnownClient } from '../directory/clients.ts';
import { numberRole, type NumberRole } from './number-role.ts';

/** A client's code in one part of a path. `look-alike` only looks the same, as Cyrillic А and A. */
export interface Mention {
  client: KnownClient;
  role: NumberRole | 'look-alike';
}

/** The mentions in each folder of a path, and last in the file's name. */
export type FindCodes = (path: string) => Mention[][];

const TOKEN = /[\p{L}\p{N}\p{M}]+/gu;
const [CYRILLIC, LATIN] = ['авекмнорстухзіo', 'abekmh0pctyx3i0'];
const LOOK_ALIKE = new RegExp(`[${CYRILLIC}]`, 'g');
/** Enough for every pattern in `numberRole`. */
const CONTEXT_CHARACTERS = 40;

const plain = (text: string): string =>
  text
    .replace(/\p{Cf}/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\p{Pd}/gu, '-')
    .replace(/\s/g, ' ');

const shapeOf = (text: string): string =>
  text.replace(LOOK_ALIKE, (letter) => LATIN[CYRILLIC.indexOf(letter)]!);

const codeOf = ({ code }: KnownClient): string => plain(code).replace(/[._-]+$/, '');

/** Codes count only as whole tokens: no letter or digit may touch them. */
export function createCodeFinder(clients: readonly KnownClient[], year: number): FindCodes {
  const byShape = Map.groupBy(clients, (client) => shapeOf(codeOf(client)));
  const longest = byShape.keys().reduce((most, { length }) => Math.max(most, length), 0);

  function mentionsOf(written: string, role: () => NumberRole): Mention[] {
    return (byShape.get(shapeOf(written)) ?? []).map((client) => ({
      client,
      role: codeOf(client) !== written ? 'look-alike' : /\p{L}/u.test(written) ? 'code' : role(),
    }));
  }

  function scan(text: string): Mention[] {
    const tokens = [...text.matchAll(TOKEN)];
    const mentions: Mention[] = [];
    for (const [first, { index: start }] of tokens.entries()) {
      // A code with dots or dashes in it spans several tokens.
      for (let last = first; last < tokens.length; last += 1) {
        const end = tokens[last]!.index + tokens[last]![0].length;
        if (end - start > longest) break;
        const written = text.slice(start, end);
        const role = (): NumberRole =>
          numberRole(written, {
            before: text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start),
            after: text.slice(end, end + CONTEXT_CHARACTERS),
            year,
          });
        mentions.push(...mentionsOf(written, role));
      }
    }
    return mentions;
  }

  function inFolder(name: string, parent = ''): Mention[] {
    const exact = mentionsOf(name, () => {
      if (!/^\d\d?$/.test(name)) return numberRole(name, { before: '', after: '', year });
      // So short a number may be a month or a day: by its zero, or by the folder above it.
      return name.startsWith('0') || /^(\d\d?|20\d\d.*)$/.test(parent) ? 'doubtful' : 'code';
    });
    return exact.length > 0 ? exact : scan(name);
  }

  return (path) => {
    const folders = plain(path).split('/');
    const stem = folders.pop()!.replace(/(?<=.)\.(?=\d?\p{L})[\p{L}\d]{1,5}$/u, '');
    return [...folders.map((name, at) => inFolder(name.trim(), folders[at - 1])), scan(stem)];
  };
}
