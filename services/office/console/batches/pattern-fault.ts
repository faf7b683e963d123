import { pattern } from '../../../domain/matching/pattern.ts';
import type { Reader } from '../page.ts';
import { RULES_WORDING } from './rules-wording.ts';

/** The schema words its faults in English, and each is known here by a phrase of its own. */
const PHRASES = [
  ['regex', 'regular expression'],
  ['braces', 'braces'],
  ['folder', 'whole folder'],
  ['loose', 'any number'],
  ['glued', 'a space, a dash'],
  ['slashes', 'empty folder'],
] as const;

/** What is wrong with a typed pattern, in the reader's language. */
export function patternFault({ language }: Reader, text: string): string | undefined {
  const message = pattern.safeParse(text).error?.issues[0]?.message;
  if (message === undefined) return undefined;
  const [kind] = PHRASES.find(([, phrase]) => message.includes(phrase)) ?? (['text'] as const);
  return RULES_WORDING[language].faults[kind];
}
