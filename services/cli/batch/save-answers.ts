import { CommandError } from '../../platform/terminal/command-error.ts';
import type { Output } from '../../platform/terminal/output.ts';
import { counted } from '../../platform/terminal/readable.ts';
import type { OfficeApi } from '../office-api.ts';
import type { Answers } from './answers.ts';

export interface SavedCounts {
  patterns: number;
  folderNames: number;
}

/** Saves what the key may. The plan carries every answer, so a failure here stops no file. */
export async function saveAnswers(
  api: OfficeApi,
  output: Output,
  { patterns, folderNames }: Pick<Answers, 'patterns' | 'folderNames'>,
): Promise<SavedCounts> {
  const counts = { patterns: patterns.length, folderNames: folderNames.length };
  if (counts.patterns + counts.folderNames === 0) return counts;
  try {
    await api.post(['matching-rules'], { patterns, folderNames });
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    const owned = folderNames.filter(({ client }) => client !== null);
    if (error.kind === 'forbidden' && owned.length < counts.patterns + counts.folderNames) {
      output.say(
        "This key is limited to some clients, so patterns and folders that are nobody's hold for this run alone.",
      );
      return saveAnswers(api, output, { patterns: [], folderNames: owned });
    }
    output.warn(`talon: The answers hold for this run, but were not saved. ${error.message}`);
    process.exitCode = 1;
    return { patterns: 0, folderNames: 0 };
  }
  const saved = `${counted(counts.folderNames, 'folder name')} and ${counted(counts.patterns, 'pattern')}`;
  output.say(`Saved for later batches: ${saved}. See them with: talon batch rule list`);
  return counts;
}
