import { pattern, type PatternFault } from '../../../domain/batches/pattern.ts';
import type { Reader } from '../page.ts';
import { RULES_WORDING } from './rules-wording.ts';

/** What is wrong with a typed pattern, in the reader's language. */
export function patternFault({ language }: Reader, text: string): string | undefined {
  const issue = pattern.safeParse(text).error?.issues[0];
  const fault =
    issue?.code === 'custom' ? (issue.params?.fault as PatternFault | undefined) : undefined;
  return issue && RULES_WORDING[language].faults[fault ?? 'text'];
}
