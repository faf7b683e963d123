import { z } from 'zod';
import type { Statements } from '../batches/statements.ts';
import type { KnownClient } from '../directory/clients.ts';
import type { Assigner } from '../matching/assign-files.ts';
import type { Mention } from '../matching/client-index.ts';
import { fitsPath } from '../matching/glob.ts';
import { createMatcher, namesOf, onlySorts } from '../matching/match-path.ts';
import { pattern } from '../batches/pattern.ts';
import { readName } from '../matching/client-names.ts';
import { isPeriod, isShort, wordsOf } from '../matching/words.ts';
import { sortingDepth } from './suggest-folders.ts';

const MAX_SUGGESTED = 10;
const MAX_EXAMPLES = 5;

export const patternSuggestion = z.object({
  pattern: z.string(),
  files: z.int().describe('How many held files fit it.'),
  clients: z.int().describe('To how many clients they would go.'),
  examples: z.array(z.object({ path: z.string(), client: z.string(), clientName: z.string() })),
  likely: z
    .boolean()
    .describe("False if the number could as well be the document's own, or a counterparty's."),
});
export type PatternSuggestion = z.output<typeof patternSuggestion>;

/** What a counter follows: a document's own number, or a camera's or a scanner's. */
const BEFORE_COUNTER =
  /(№|#|(?<!\p{L})(no|n|scan|скан|img|image|dsc[fn]?|photo|фото|page|стр))[ ._-]*$/u;

/** Whether a code could be nothing else: a tax number, `AC-17`, or one beside its client's name. */
function isTelling(name: string, { client, code }: Mention): boolean {
  const [words, own] = [wordsOf(name), readName(client.name).words];
  if (own.length > 0 && own.every((word) => words.includes(word))) return true;
  return !isShort(code) && /^\d{7,}$|\p{L}.*\d/u.test(code);
}

/** `Акт № 5 Ромашка 0042.pdf` gives `акт № * {code}.pdf`. */
function generalise(name: string, { client, start, end }: Mention): string {
  if (start === 0 && /[ _-]/.test(name[end] ?? '')) return `{code}${name[end]}*`;
  const own = wordsOf(client.name);
  const loosen = (text: string): string =>
    text
      .replace(/\p{L}+|\p{N}+/gu, (word) =>
        /\d/.test(word) || isPeriod(word) || own.includes(word) ? '*' : word,
      )
      .replace(/["«“]?\*([^\p{L}*]*\*)*["»”]?/gu, '*');
  return `${loosen(name.slice(0, start))}{code}${loosen(name.slice(end))}`;
}

/** The pattern that would send one held file, and whether its path leaves little doubt. */
function patternOf(assigner: Assigner, names: string[]): { text: string; isSure: boolean } | null {
  const depth = sortingDepth(assigner, names);
  const [above, name] = ['*/'.repeat(depth), names[depth]!];
  if (depth < names.length - 1) {
    const { reason } = assigner.ownerOf(name, depth);
    if (depth === 0) return reason === 'maybe-period' ? { text: '{code}/*', isSure: false } : null;
    // In `Счета/0042/`, the folder may be an invoice's.
    return reason
      ? null
      : { text: `${above}{client}/*`, isSure: names.slice(0, depth).every(isPeriod) };
  }
  const mentions = assigner
    .codesIn(name)
    .filter(({ code, start }) => !isPeriod(code) || (start === 0 && /^\d\d?_\p{L}/u.test(name)))
    .filter(({ start }) => !BEFORE_COUNTER.test(name.slice(0, start)));
  const long = mentions.filter(({ code }) => !isShort(code));
  const [mention, ...rivals] = long.length > 0 ? long : mentions;
  if (!mention || (rivals.length > 0 && mention.start > 0)) return null;
  const isSure = mention.start === 0 && rivals.length === 0 && isTelling(name, mention);
  return { text: above + generalise(name, mention), isSure };
}

/** "These files all fit this pattern", for the paths of held files. The commonest come first. */
export function suggestPatterns(
  assigner: Assigner,
  { clients, patterns: stated, paths }: Statements,
  held: readonly string[],
): PatternSuggestion[] {
  if (assigner.suspects) return [];
  // Beside folders of clients, `11` is as likely one of them as it is November.
  const isSorted = paths
    .map(namesOf)
    .every((names) => names.length < 2 || onlySorts(assigner, names[0]!, 0));
  // A saved `{code} *` would give next month's `12 декабря.pdf` to client 12.
  const hasShortCodes = clients.some(({ code }) => isShort(code));
  const namesByPath = new Map(held.map((path) => [path, namesOf(path)]));
  const guesses = new Map(
    [...namesByPath].map(([path, names]) => [path, patternOf(assigner, names)]),
  );
  const groups = Map.groupBy(
    guesses.values().filter((guess) => guess !== null),
    ({ text }) => text,
  );
  return [...groups]
    .filter(
      ([text, { length }]) =>
        length > 1 && pattern.safeParse(text).success && !stated.includes(text),
    )
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MAX_SUGGESTED)
    .flatMap(([text]) => {
      const match = createMatcher(assigner, [text]);
      const roughly = text.replace(/\{\w+\}/, '*').split('/');
      const fitting = held.flatMap((path): { path: string; client: KnownClient }[] => {
        if (!fitsPath(roughly, namesByPath.get(path)!)) return [];
        const matched = match(path);
        return matched.client ? [{ path, client: matched.client }] : [];
      });
      if (fitting.length === 0) return [];
      // Spread over the list, so that the examples are not all one client's.
      const step = Math.ceil(fitting.length / MAX_EXAMPLES);
      const isSure = ({ path }: { path: string }): boolean => {
        const guess = guesses.get(path);
        return guess?.text === text && guess.isSure;
      };
      return {
        pattern: text,
        files: fitting.length,
        clients: new Set(fitting.map(({ client }) => client)).size,
        examples: fitting
          .filter((_, at) => at % step === 0)
          .map(({ path, client }) => ({ path, client: client.code, clientName: client.name })),
        likely: isSorted && !(hasShortCodes && text.includes('{code}')) && fitting.every(isSure),
      };
    });
}
