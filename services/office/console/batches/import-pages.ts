import type { ClientImport, ImportedClient } from '../../../domain/directory/import-clients.ts';
import { html, type Content, type Html } from '../../../platform/html.ts';
import type { Translated } from '../../../platform/language.ts';
import { Problem } from '../../problems.ts';
import { at, type ConsolePage, type View, type Visit } from '../page.ts';
import { card, heading, notice, postForm, table, type Column } from '../parts.ts';
import { refused, statusOf } from '../refusals.ts';
import { csvFields, faultsNotice, totalsNotice } from './csv-form.ts';

const en = {
  title: 'Import clients',
  how: 'A CSV file with the columns “Code” and “Name”, as Excel or 1C saves it. Other columns are ignored.',
  file: 'CSV file',
  preview: 'Preview',
  row: 'Row',
  name: 'Name',
  knownAs: 'Name that stays',
  outcomes: { 'other-name': 'Known by another name', added: 'New', known: 'Known already' },
  add: (count: number) => `Add new clients: ${count}`,
  added: (count: number) => `Clients added: ${count}.`,
  nothingNew: 'The file holds no new client.',
  invite: 'Invite them',
};

export const IMPORT_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Импорт клиентов',
    how: 'Файл CSV со столбцами «Код» (или «ИНН») и «Наименование», как его сохраняет Excel или 1С. Остальные столбцы не учитываются.',
    file: 'Файл CSV',
    preview: 'Проверить',
    row: 'Строка',
    name: 'Название',
    knownAs: 'Останется название',
    outcomes: { 'other-name': 'Есть под другим названием', added: 'Новые', known: 'Уже есть' },
    add: (count) => `Добавить новых клиентов: ${count}`,
    added: (count) => `Добавлено клиентов: ${count}.`,
    nothingNew: 'Новых клиентов в файле нет.',
    invite: 'Пригласить их',
  },
};

function importView(visit: Visit, result?: Content, status?: number): View {
  const words = IMPORT_WORDING[visit.language];
  const fields = html`${csvFields(visit)}
<label class="field"><span>${words.file}</span><input type="file" name="file" accept=".csv,.tsv,.txt" required></label>
<button class="secondary">${words.preview}</button>`;
  const attributes = html`id="import" enctype="multipart/form-data"`;
  return {
    title: words.title,
    status,
    assets: ['import-clients.js'],
    content: html`${heading(words.title)}
${card(null, [html`<p>${words.how}</p>`, postForm(visit, at`/import/preview`, fields, attributes)])}
<div id="result">${result}</div>`,
  };
}

function outcome(visit: Visit, { clients, totalsRows }: ClientImport, dryRun: boolean): Html {
  const words = IMPORT_WORDING[visit.language];
  const groups = Object.entries(words.outcomes).map(([kind, title]) => {
    const rows = clients.filter((client) => client.outcome === kind);
    const columns: Column<ImportedClient>[] = [
      [visit.words.code, ({ code }) => code],
      [words.name, ({ name }) => name],
      [words.row, ({ row }) => row],
    ];
    if (kind === 'other-name') columns.push([words.knownAs, ({ knownAs }) => knownAs]);
    return (
      rows.length > 0 &&
      html`<details class="card"${kind !== 'known' && html` open`}><summary>${title}: ${rows.length}</summary>${table(rows, columns, '')}</details>`
    );
  });
  const count = clients.filter((client) => client.outcome === 'added').length;
  const totals = totalsNotice(visit, totalsRows);
  if (count === 0) return html`${notice('plain', words.nothingNew)}${totals}${groups}`;
  const next = dryRun
    ? html`<p><button form="import" formaction="${at`/import`}">${words.add(count)}</button></p>`
    : notice('good', html`${words.added(count)} <a href="${at`/invitations`}">${words.invite}</a>`);
  return html`${next}${totals}${groups}`;
}

async function importFile(visit: Visit, dryRun: boolean): Promise<View> {
  const query = {
    encoding: visit.form.get('encoding') || undefined,
    codeColumn: visit.form.get('codeColumn')?.trim() || undefined,
    dryRun: String(dryRun),
  };
  for await (const { body: file } of visit.files) {
    const answer = await visit.call('importClients', { query, file }).catch(refused);
    return answer instanceof Problem
      ? importView(visit, faultsNotice(visit, answer), statusOf(answer))
      : importView(visit, outcome(visit, answer, dryRun));
  }
  throw new Problem('invalid-request', 'No file was chosen.');
}

const TAKES_FILE = { method: 'post', right: 'add-clients', takesFiles: true } as const;

export const importPages: ConsolePage[] = [
  { method: 'get', path: '/import', right: 'add-clients', handle: (visit) => importView(visit) },
  { ...TAKES_FILE, path: '/import/preview', handle: (visit) => importFile(visit, true) },
  { ...TAKES_FILE, path: '/import', handle: (visit) => importFile(visit, false) },
];
