import { explainFile } from '../../domain/batches/plan-wording.ts';
import type { PlannedFile } from '../../domain/batches/plan.ts';
import type { PlanAnswer } from '../../office/operations/batch-plans.ts';
import { totalsWords } from '../csv-options.ts';

const TITLES: Record<PlannedFile['verdict'], string> = {
  send: 'To send',
  sent: 'Sent before',
  ignored: 'Ignored',
  refused: 'Refused',
  held: 'Held',
};

const ADVICE = {
  changed:
    'To send files with a known name as corrections, add --changed replace; as further documents, --changed add.',
  recalled: 'To send recalled files again, add --resend-recalled.',
};

function line(file: PlannedFile): string {
  const client = file.client === undefined ? '' : ` -> ${file.client} ${file.clientName}`;
  return `  ${file.path}${client}  ${explainFile(file, 'en')}`.trimEnd();
}

/** What needs a person comes last, where it stays on the screen. */
export function planWords(
  { files, missing, totalsRows }: PlanAnswer,
  { listAll }: { listAll: boolean },
): string[] {
  const lines = Object.entries(TITLES).flatMap(([verdict, title]) => {
    const group = files.filter((file) => file.verdict === verdict);
    const isListed = listAll || verdict === 'held' || verdict === 'refused';
    if (group.length === 0) return [];
    return [`${title}: ${group.length}`, ...(isListed ? group.map(line) : [])];
  });
  lines.push(...totalsWords(totalsRows));
  if (missing.length > 0) lines.push(`In the manifest, but not in the folder: ${missing.length}`);
  for (const { row, file } of missing) lines.push(`  row ${row}: ${file}`);
  for (const [reason, advice] of Object.entries(ADVICE)) {
    if (files.some((file) => file.reason === reason)) lines.push(advice);
  }
  return lines;
}
