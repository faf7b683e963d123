import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { z } from 'zod';
import type { PlannedFile, Reason } from '../batches/plan.ts';
import type { Statements } from '../batches/statements.ts';
import type { Assigner } from '../matching/assign-files.ts';
import { createMatcher } from '../matching/match-path.ts';
import { scopesOf } from '../matching/scopes.js';
import { folderSuggestion, suggestFolders } from './suggest-folders.ts';
import { patternSuggestion, suggestPatterns } from './suggest-patterns.ts';

export const suggestions = z.object({
  folders: z.array(folderSuggestion),
  patterns: z.array(patternSuggestion),
});
export type Suggestions = z.output<typeof suggestions>;

const OPEN_TO_ANSWERS: (Reason | undefined)[] = [
  'no-rule',
  'unknown-folder',
  'maybe-period',
  'maybe-not-code',
  'two-clients',
  'folder-disagrees',
];

/** Groups the held files under questions, and marks each with its likely client. It sends nothing. */
export async function suggest(
  assigner: Assigner,
  statements: Statements,
  files: readonly PlannedFile[],
): Promise<Suggestions> {
  const open = files.filter(({ reason }) => OPEN_TO_ANSWERS.includes(reason));
  const held = open.map(({ path }) => path);
  const folders = suggestFolders(assigner, statements, held);
  await yieldToOthers();
  const patterns = suggestPatterns(assigner, statements, held);

  const likely = new Map(
    folders.filter((each) => each.likely).map((each) => [each.path, each.clients[0]!.code]),
  );
  const likelyPatterns = patterns.filter((each) => each.likely).map(({ pattern }) => pattern);
  const match = likelyPatterns.length > 0 ? createMatcher(assigner, likelyPatterns) : undefined;
  for (const file of assigner.suspects ? [] : open) {
    const matched = match?.(file.path);
    const byFolder = scopesOf(file.path)
      .map((scope) => likely.get(scope))
      .find(Boolean);
    file.suggested = byFolder ?? (matched && !matched.reason ? matched.client.code : undefined);
  }
  return { folders, patterns };
}
