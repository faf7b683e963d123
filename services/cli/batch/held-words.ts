import { explainFile } from '../../domain/batches/plan-wording.ts';
import type { PlannedFile } from '../../domain/batches/plan.ts';
import { scopesOf } from '../../domain/matching/scopes.js';
import type { PlanAnswer } from '../../office/operations/batch-plans.ts';
import { counted } from '../../platform/terminal/readable.ts';
import { doubtWords, folderQuestions, likelyWords, patternWords } from './questions.ts';

const MAX_ROWS = 10;

type Held = Pick<PlannedFile, 'path' | 'reason' | 'codes' | 'client' | 'clientName'>;

export const indent = (line: string): string => `  ${line}`;

function group(title: string, rows: string[], listAll: boolean): string[] {
  if (rows.length === 0) return [];
  const shown = listAll || rows.length <= MAX_ROWS + 1 ? rows : rows.slice(0, MAX_ROWS);
  const more = rows.length - shown.length;
  const rest = more > 0 ? [`and ${more} more, which --all lists`] : [];
  return [title, ...[...shown, ...rest].map(indent)];
}

function fileRow({ path, client, clientName, codes = [] }: Held): string {
  if (client !== undefined) return `${path} -> ${client} ${clientName}`;
  return codes.length > 0 ? `${path}  (${codes.join(', ')})` : path;
}

/** Each reason once. Under it, a folder with many such files takes one row. */
export function byReason(files: readonly Held[], listAll: boolean): string[] {
  return [...Map.groupBy(files, ({ reason }) => reason)].flatMap(([reason, alike]) => {
    const byFolder = Map.groupBy(alike, ({ path }) => scopesOf(path)[1]!);
    const rows = [...byFolder].flatMap(([folder, inside]) =>
      listAll || alike.length <= MAX_ROWS || inside.length === 1
        ? inside.map(fileRow)
        : `${folder} (${counted(inside.length, 'file')})`,
    );
    const why = explainFile({ reason }, 'en');
    return group(`${why} (${counted(alike.length, 'file')})`, rows, listAll);
  });
}

/** The held files that no question about a folder stands for. */
export function heldElsewhere({ files, suggestions }: PlanAnswer): PlannedFile[] {
  const asked = new Set(suggestions.folders.map(({ path }) => path));
  const isAsked = ({ path, client, reason }: PlannedFile): boolean =>
    client === undefined &&
    reason !== 'being-written' &&
    scopesOf(path).some((scope) => asked.has(scope));
  return files.filter((file) => file.verdict === 'held' && !isAsked(file));
}

export function heldWords(plan: PlanAnswer, listAll: boolean): string[] {
  const held = plan.files.filter(({ verdict }) => verdict === 'held');
  if (held.length === 0) return [];
  const folders = folderQuestions(plan.suggestions);
  const likely = folders.filter((folder) => folder.likely).map(likelyWords);
  const doubtful = folders.filter((folder) => !folder.likely).map(doubtWords);
  const lines = [
    ...group(`Folders that look like clients, to be confirmed: ${likely.length}`, likely, listAll),
    ...group(`Folders in doubt: ${doubtful.length}`, doubtful, listAll),
    ...byReason(listAll ? held : heldElsewhere(plan), listAll),
    ...plan.suggestions.patterns.flatMap(patternWords),
  ];
  return [`Held: ${held.length}`, ...lines.map(indent)];
}
