import { Readable } from 'node:stream';
import type { ClientImport, ImportChoices } from '../../../domain/directory/import-clients.ts';
import { MAX_CSV_BYTES } from '../../../platform/tables/read-table.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { invalid, Problem } from '../../problems.ts';
import { wholeBody } from '../../whole-body.ts';
import { postForm } from '../forms.ts';
import { at, type ConsolePage, type View, type Visit } from '../page.ts';
import { card, heading, notice } from '../parts.ts';
import { refused, statusOf } from '../refusals.ts';
import { csvFields, faultsNotice, TABLE_TYPES, totalsNotice } from './csv-form.ts';
import { importTables } from './import-tables.ts';
import { IMPORT_WORDING } from './import-wording.ts';

function importView(visit: Visit, result?: Content, status?: number): View {
  const words = IMPORT_WORDING[visit.language];
  const fields = html`${csvFields(visit)}
<label class="field"><span>${words.file}</span><input type="file" name="file" accept="${TABLE_TYPES}" required></label>
<button class="secondary">${words.preview}</button>`;
  const attributes = html`id="import" enctype="multipart/form-data"`;
  return {
    title: words.title,
    status,
    assets: ['import-clients.js'],
    content: html`${heading(words.title)}
${card(null, [html`<p>${words.how}</p>`, postForm(visit, at`/import/preview`, fields, attributes)])}
<div id="result">${result}</div>
<template id="file-changed">${notice('bad', words.fileChanged)}</template>
<template id="no-answer">${notice('bad', words.noAnswer)}</template>`,
  };
}

interface Counts {
  added: number;
  changed: number;
}

/** The choice is in the address, since a field after the file would be read too late. */
function choices(visit: Visit, { added, changed }: Counts, digest: string): Html {
  const words = IMPORT_WORDING[visit.language];
  const update = added > 0 ? words.addAndUpdate(added, changed) : words.update(changed);
  const buttons = [
    added > 0 &&
      html`<button form="import" formaction="${at`/import?digest=${digest}`}">${words.add(added)}</button>`,
    changed > 0 &&
      html`<button form="import" formaction="${at`/import?digest=${digest}&update=true`}">${update}</button>`,
  ];
  return html`${changed > 0 && notice('plain', words.updateTerms)}<p class="actions">${buttons}</p>`;
}

function report(visit: Visit, { added, changed }: Counts, update: boolean): Html {
  const words = IMPORT_WORDING[visit.language];
  const invite = html`${words.added(added)} <a href="${at`/invitations`}">${words.invite}</a>`;
  const known = update ? notice('good', words.updated(changed)) : notice('plain', words.notUpdated);
  return html`${added > 0 && notice('good', invite)}${changed > 0 && known}`;
}

function outcome(visit: Visit, answer: ClientImport & ImportChoices): Content {
  const words = IMPORT_WORDING[visit.language];
  const { clients, totalsRows, ignoredColumns, ignoredSheets, dryRun, update } = answer;
  const counts = {
    added: clients.filter(({ outcome }) => outcome === 'added').length,
    changed: clients.filter(({ changes }) => changes).length,
  };
  const next = dryRun ? choices(visit, counts, answer.digest) : report(visit, counts, update);
  return [
    counts.added + counts.changed > 0 ? next : notice('plain', words.nothingNew),
    totalsNotice(visit, totalsRows),
    ignoredColumns.length > 0 &&
      notice('plain', `${words.ignoredColumns} ${ignoredColumns.join(', ')}`),
    ignoredSheets.length > 0 &&
      notice('plain', `${words.ignoredSheets} ${ignoredSheets.join(', ')}`),
    importTables(visit, clients, update && !dryRun),
  ];
}

async function resultView(visit: Visit, bytes: Buffer, dryRun: boolean): Promise<View> {
  const send = (choices: object) => {
    const encoding = visit.form.get('encoding') || undefined;
    const codeColumn = visit.form.get('codeColumn')?.trim() || undefined;
    const file = { chunks: Readable.from([bytes]), declaredBytes: bytes.length };
    const query = { encoding, codeColumn, ...choices };
    return visit.call('importClients', { query, file }).catch(refused);
  };
  const preview = { dryRun: 'true' };
  const { update, digest } = visit.query;
  const answer = await send(dryRun ? preview : { update, digest });
  if (!(answer instanceof Problem)) return importView(visit, outcome(visit, answer));
  const afresh = answer.kind === 'import-changed' ? await send(preview) : answer;
  const changes = !(afresh instanceof Problem) && outcome(visit, afresh);
  return importView(visit, [faultsNotice(visit, answer), changes], statusOf(answer));
}

async function importFile(visit: Visit, dryRun: boolean): Promise<View> {
  for await (const { body } of visit.files) {
    const bytes = await wholeBody(body, MAX_CSV_BYTES).catch(refused);
    return bytes instanceof Problem
      ? importView(visit, faultsNotice(visit, bytes), statusOf(bytes))
      : resultView(visit, bytes, dryRun);
  }
  throw invalid('file', 'No file was chosen.');
}

const TAKES_FILE = { method: 'post', right: 'add-clients', takesFiles: true } as const;

export const importPages: ConsolePage[] = [
  { method: 'get', path: '/import', right: 'add-clients', handle: (visit) => importView(visit) },
  { ...TAKES_FILE, path: '/import/preview', handle: (visit) => importFile(visit, true) },
  { ...TAKES_FILE, path: '/import', handle: (visit) => importFile(visit, false) },
];
