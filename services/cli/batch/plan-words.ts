import type { Oddity } from '../../domain/batches/oddities.ts';
import { explainFile } from '../../domain/batches/plan-wording.ts';
import type { PlannedFile } from '../../domain/batches/plan.ts';
import type { PlanAnswer } from '../../office/operations/batch-plans.ts';
import { counted } from '../../platform/terminal/readable.ts';
import { totalsWords } from '../csv-options.ts';
import { sendingLines } from '../sending-words.ts';
import { heldWords, indent } from './held-words.ts';

export interface Detail {
  /** Whether to name each file that goes. */
  listOutgoing: boolean;
  /** Whether to name every file. */
  listAll: boolean;
  /** Why some paths could not be opened, which the office cannot know. */
  faults: ReadonlyMap<string, string>;
}

const MAX_CODES = 10;

const ADVICE = {
  changed:
    'To send files with a known name as corrections, add --changed replace; as further documents, --changed add.',
  recalled: 'To send recalled files again, add --resend-recalled.',
};

function outgoingWords(files: PlannedFile[], { listOutgoing, listAll }: Detail): string[] {
  const byClient = Map.groupBy(files, ({ client, clientName }) => `${client} ${clientName}`);
  const order = new Intl.Collator('en', { numeric: true });
  return [...byClient]
    .sort(([a], [b]) => order.compare(a, b))
    .flatMap(([client, own]) => [
      `${client}: ${counted(own.length, 'file')}`,
      ...own.flatMap((file) => {
        const remark = explainFile(file, 'en');
        return listOutgoing || listAll || remark ? indent(`${file.path}  ${remark}`.trimEnd()) : [];
      }),
    ]);
}

/** Clients that read the same are listed together. */
function sendingsWords({ sendings }: PlanAnswer): string[] {
  return [
    ...Map.groupBy(sendings, ({ title, note }) => JSON.stringify([title, note])).values(),
  ].flatMap((alike) => [
    alike.length > MAX_CODES
      ? counted(alike.length, 'client')
      : alike.map(({ client }) => client).join(', '),
    ...sendingLines(alike[0]!).map(indent),
  ]);
}

function oddityWords({ kind, client, clientName, files, usual }: Oddity): string {
  const now =
    kind === 'nothing' ? kind : `${kind === 'few' ? 'only ' : ''}${counted(files, 'file')}`;
  return `${client} ${clientName} gets ${now}, and usually ${usual} a month`;
}

/** What needs a person comes last, where it stays on the screen. */
export function planWords(plan: PlanAnswer, detail: Detail): string[] {
  const { files, oddities, missing, totalsRows } = plan;
  const {
    send = [],
    sent = [],
    ignored = [],
    refused = [],
  } = Object.groupBy(files, ({ verdict }) => verdict);
  const section = (title: string, { length }: unknown[], rows: string[]): string[] =>
    length > 0 ? [`${title}: ${length}`, ...rows.map(indent)] : [];
  const line = (file: PlannedFile): string => {
    const fault = detail.faults.get(file.path);
    const client = file.client === undefined ? '' : ` -> ${file.client} ${file.clientName}`;
    return `${file.path}${client}  ${fault ?? explainFile(file, 'en')}`;
  };
  return [
    ...section('To send', send, outgoingWords(send, detail)),
    ...section('Clients with a title or a note', plan.sendings, sendingsWords(plan)),
    ...section('Sent before', sent, detail.listAll ? sent.map(line) : []),
    ...section('Ignored', ignored, detail.listAll ? ignored.map(line) : []),
    ...section('Odd against the last months', oddities, oddities.map(oddityWords)),
    ...section('Refused', refused, refused.map(line)),
    ...heldWords(plan, detail.listAll),
    ...totalsWords(totalsRows),
    ...section('With a title or a note, but no file', plan.unusedWords, plan.unusedWords),
    ...plan.unreadColumns.map(
      (heading) =>
        `Clients will not see the column "${heading}". If it is for them, name it with --title-column or --note-column.`,
    ),
    ...section(
      'In the manifest, but not in the folder',
      missing,
      missing.map(({ row, file }) => `row ${row}: ${file}`),
    ),
    ...Object.entries(ADVICE).flatMap(([reason, advice]) =>
      files.some((file) => file.reason === reason) ? advice : [],
    ),
  ];
}
