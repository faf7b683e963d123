import type { z } from 'zod';
import { plainName } from '../plain-name.ts';
import type { Mention } from './client-index.ts';
import { plain } from './words.ts';

export const MAX_PATTERNS = 50;
export const DEFAULT_PATTERN = '{code}_*';

const FAULTS: [fault: RegExp, advice: string][] = [
  [/\\|^\^|\$$/, 'is not a regular expression: use * for any text, and / between folders'],
  [/^(?![^{}]*\{(code|client)\}[^{}]*$)/, 'needs one {code} or {client}, and no other braces'],
  [/[^/]\{client\}|\{client\}(?!\/)/, 'must have {client} as a whole folder: */{client}/*'],
  [/\*\{code\}\*/, 'would take any number in a name for a code: say what stands beside {code}'],
  [/^\/|\/$|\/\/|\*\*/, 'must have no ** and no empty folder'],
];

/** `*` is any text within one name. A last `/*` is everything below that folder. */
export const pattern: z.ZodType<string, string> = plainName
  .max(200, 'is longer than 200 characters')
  .overwrite((text) =>
    text.replace(/\{(code|код)\}/gi, '{code}').replace(/\{(client|клиент)\}/gi, '{client}'),
  )
  .superRefine((text, context) => {
    const found = FAULTS.find(([fault]) => fault.test(text));
    if (found) context.addIssue(found[1]);
  });

function fitsGlob(glob: string, text: string): boolean {
  const [first, ...others] = glob.split('*') as [string, ...string[]];
  const last = others.pop();
  if (last === undefined || !text.startsWith(first)) return text === first;
  let at = first.length;
  for (const piece of others) {
    if ((at = text.indexOf(piece, at)) < 0) return false;
    at += piece.length;
  }
  return text.endsWith(last) && text.length - last.length >= at;
}

export interface Pattern {
  /** Which of a path's names holds the client. */
  place: number;
  /** Whether the path's other names fit. */
  fitsAround(names: readonly string[]): boolean;
  /** Whether the folder at this place is spelt out, with no `*`. */
  spellsOut(place: number): boolean;
  /** Null for `{client}`. */
  fitsCode: ((name: string, mention: Mention) => boolean) | null;
}

export function readPattern(text: string): Pattern {
  const parts = plain(text).split('/');
  const place = parts.findIndex((part) => part.includes('{'));
  const [before, after] = parts[place]!.split('{code}') as [string, string?];
  const isOpen = parts.at(-1) === '*';
  /** Beside a `*`, the code must not run into a word: 0042 is not in A0042. */
  const isGlued = (side: string | undefined, next = ''): boolean =>
    side === '*' && /[\p{L}\p{N}]/u.test(next);
  return {
    place,
    fitsAround: (names) =>
      (isOpen ? names.length >= parts.length : names.length === parts.length) &&
      parts.every((part, at) => at === place || fitsGlob(part, names[at]!)),
    spellsOut: (at) => !parts[at]!.includes('*'),
    fitsCode:
      after === undefined
        ? null
        : (name, { start, end }) =>
            !isGlued(before.at(-1), name[start - 1]) &&
            !isGlued(after[0], name[end]) &&
            fitsGlob(before, name.slice(0, start)) &&
            fitsGlob(after, name.slice(end)),
  };
}
