import { explainFile } from '../../../domain/batches/plan-wording.ts';
import type { OfferedFile, PlannedFile } from '../../../domain/batches/plan.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { PlanAnswer } from '../../operations/batch-plans.ts';
import type { Visit } from '../page.ts';
import { notice, textField } from '../parts.ts';
import { SENDING_WORDING } from '../sendings/wording.ts';
import { shownWords } from '../sendings/words-fields.ts';
import { clientLabel } from './client-label.ts';
import { totalsNotice } from './csv-form.ts';
import { FOLDER_WORDING } from './folder-wording.ts';
import { PLAN_WORDING } from './plan-wording.ts';
import { ownPatternForm, questions } from './questions.ts';

/** A section of no more files than this shows them all at once. */
const FEW_FILES = 30;

export interface ShownPlan extends PlanAnswer {
  offered: readonly Pick<OfferedFile, 'accounts'>[];
  /** How many system files the script kept out of the request. */
  systemFiles: number;
}

const section = (
  id: string,
  title: string,
  count: number,
  isOpen: boolean,
  content: Content,
): Content =>
  count > 0 &&
  html`<details class="card" id="${id}"${isOpen && html` open`}><summary>${title}: ${count}</summary>${content}</details>`;

function fileRow({ language }: Visit, { offered }: ShownPlan, file: PlannedFile): Html {
  const words = PLAN_WORDING[language];
  // A signature goes wherever its file does, so it is that file that is changed.
  const number = file.signs ?? file.number;
  const { accounts } = offered[number]!;
  const remarks = [
    file.verdict === 'send' && file.rule && file.rule !== 'path' && words.rules[file.rule],
    accounts && words.forAccounts(accounts.length),
    explainFile(file, language),
  ];
  return html`<li><span><span>${file.path}</span><small>${remarks.filter(Boolean).join(' ')}</small></span><button type="button" class="quiet" data-file="${number}">${words.change}</button></li>`;
}

/** By client, and the files that have none by their folder. */
function groups(visit: Visit, plan: ShownPlan, files: PlannedFile[]): Html[] {
  const words = PLAN_WORDING[visit.language];
  const folderOf = ({ path }: PlannedFile): string => path.slice(0, path.lastIndexOf('/') + 1);
  const { compare } = new Intl.Collator(visit.language, { numeric: true });
  const grouped = [...Map.groupBy(files, (file) => file.client ?? `/${folderOf(file)}`)];
  grouped.sort(([, [a]], [, [b]]) => compare(a!.clientName ?? '', b!.clientName ?? ''));
  const sendings = new Map(plan.sendings.map((sending) => [sending.client, sending]));
  return grouped.map(([key, own]) => {
    const { client, clientName, verdict } = own[0]!;
    const sending = verdict === 'send' && sendings.get(client!);
    const folder = client ? '' : folderOf(own[0]!);
    const title = client ? clientLabel(clientName, client) : folder || words.noFolder;
    return html`<details class="group" data-key="${verdict} ${key}"${client && html` data-client="${client}"`}${files.length <= FEW_FILES && html` open`}><summary><b>${title}</b> <span class="soft">· ${words.files(own.length)}</span></summary>
${sending && shownWords(sending)}${folder && own.length > 1 && html`<button type="button" class="quiet" data-folder="${folder}">${words.wholeFolder}</button>`}
<ul class="lines" data-long>${own.map((file) => fileRow(visit, plan, file))}</ul></details>`;
  });
}

function warnings(
  visit: Visit,
  { missing, oddities, unreadColumns, unusedWords }: ShownPlan,
): Content {
  const { unread, unused } = SENDING_WORDING[visit.language];
  const words = PLAN_WORDING[visit.language];
  const lines = (rows: Html[]): Html => html`<ul class="lines pairs" data-long>${rows}</ul>`;
  const absent = missing.map(
    ({ row, file, code }) =>
      html`<li><span>${file}</span><span class="soft">${code}, ${words.row(row)}</span></li>`,
  );
  const odd = oddities.map(
    ({ kind, client, clientName, usual, files }) =>
      html`<li><span>${clientLabel(clientName, client)}</span><span>${words.oddities[kind](usual, files)}</span></li>`,
  );
  return [
    unreadColumns.map((heading) => notice('plain', unread(heading))),
    unusedWords.length > 0 && notice('warn', unused(unusedWords.join(', '))),
    section('odd', words.odd, odd.length, true, lines(odd)),
    section('missing', words.missing, absent.length, true, lines(absent)),
  ];
}

/** What needs a person comes first. `plan-lists.js` cuts each `data-long` list into pages. */
export function planMarkup(visit: Visit, plan: ShownPlan): Html {
  const words = PLAN_WORDING[visit.language];
  const byVerdict = Object.groupBy(plan.files, ({ verdict }) => verdict);
  const { send: going = [], held = [], refused = [] } = byVerdict;
  const sections = (Object.keys(words.verdicts) as PlannedFile['verdict'][]).map((verdict) => {
    const files = byVerdict[verdict] ?? [];
    const unlisted = verdict === 'ignored' ? plan.systemFiles : 0;
    const content = html`<div data-long>${groups(visit, plan, files)}</div>
${unlisted > 0 && html`<h3>${words.systemFiles}: ${unlisted}</h3><ul class="lines" id="system-files" data-long></ul>`}`;
    const isOpen = verdict !== 'sent' && verdict !== 'ignored';
    return section(
      `files-${verdict}`,
      words.verdicts[verdict],
      files.length + unlisted,
      isOpen,
      content,
    );
  });
  const clients = new Set(going.map(({ client }) => client)).size;
  const action =
    going.length > 0
      ? html`<button id="send" form="folder">${words.send(going.length, clients)}</button>`
      : html`<span role="status">${words.nothingToSend}</span>`;
  const staying = held.length + refused.length;
  return html`<div class="heading"><h2 tabindex="-1">${words.plan}</h2><div class="actions"><button type="button" class="secondary" data-again>${FOLDER_WORDING[visit.language].script.again}</button>${action}</div></div>
${staying > 0 && notice('warn', words.staying(staying))}${totalsNotice(visit, plan.totalsRows)}
${questions(visit, plan.suggestions)}${held.length > 0 && ownPatternForm(visit)}${warnings(visit, plan)}
${textField({ label: words.find, name: 'find', attributes: html`type="search"` })}${sections}`;
}
