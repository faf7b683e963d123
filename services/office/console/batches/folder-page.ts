import { explainFile } from '../../../domain/batches/plan-wording.ts';
import { MAX_BATCH_FILES, type PlannedFile } from '../../../domain/batches/plan.ts';
import { html, type Content, type Html } from '../../../platform/html.ts';
import type { PlanAnswer } from '../../operations/batch-plans.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, heading, notice, postForm, selectField, table, textField } from '../parts.ts';
import { csvFields, totalsNotice } from './csv-form.ts';
import { BATCH_WORDING } from './wording.ts';

export function folderView(visit: Visit): View {
  const words = BATCH_WORDING[visit.language];
  // Enter in a field presses a form's first button. This one keeps that from sending the batch.
  const fields = html`<button hidden disabled></button><p>${words.howMatched}</p>
<label class="drop"><span><b>${words.chooseFolder}</b> ${words.orDrop}</span><input class="unseen" type="file" name="files" webkitdirectory></label>
<div class="below">${textField({ label: words.name, name: 'batchName', attributes: html`required maxlength="300"` })}</div>
<details><summary>${words.choices}</summary>
<label class="field"><span>${words.manifest}</span><input type="file" name="manifest" accept=".csv,.tsv,.txt"><small>${words.manifestHint}</small></label>
${csvFields(visit)}
${selectField({ label: words.changed, name: 'changed' }, words.changedOptions)}
<label><input type="checkbox" name="resendRecalled"> ${words.resendRecalled}</label>
</details>`;
  const forScript = JSON.stringify({ words: words.script, most: MAX_BATCH_FILES });
  return {
    title: words.sendFolder,
    assets: ['send-folder.js'],
    content: html`${heading(words.sendFolder)}
<noscript>${notice('warn', words.needsScripts)}</noscript>
${card(null, postForm(visit, at`/batches`, fields, html`id="folder" data-folder="${forScript}"`))}
<div id="status"></div><div id="plan"></div>`,
  };
}

const group = (title: string, count: number, isOpen: boolean, content: Html): Content =>
  count > 0 &&
  html`<details class="card"${isOpen && html` open`}><summary>${title}: ${count}</summary>${content}</details>`;

/** What needs a person comes first. */
export function planMarkup(visit: Visit, { files, missing, totalsRows }: PlanAnswer): Html {
  const words = BATCH_WORDING[visit.language];
  const list = (rows: PlannedFile[]): Html =>
    table(
      rows,
      [
        [words.file, ({ path }) => path],
        [
          visit.words.client,
          ({ client, clientName }) =>
            client ? html`${clientName} <span class="soft">${client}</span>` : '—',
        ],
        [words.remark, (file) => explainFile(file, visit.language)],
      ],
      '',
    );
  const groups = Object.entries(words.verdicts).map(([verdict, title]) => {
    const rows = files.filter((file) => file.verdict === verdict);
    return group(title, rows.length, verdict !== 'sent' && verdict !== 'ignored', list(rows));
  });
  const absent = table(
    missing,
    [
      [words.file, ({ file }) => file],
      [visit.words.code, ({ code }) => code],
    ],
    '',
  );
  const going = files.filter(({ verdict }) => verdict === 'send');
  const clients = new Set(going.map(({ client }) => client)).size;
  const action =
    going.length > 0
      ? html`<button id="send" form="folder">${words.send(going.length, clients)}</button>`
      : html`<span role="status">${words.nothingToSend}</span>`;
  return html`<div class="heading"><h2>${words.plan}</h2><div class="actions">${action}</div></div>
${totalsNotice(visit, totalsRows)}${group(words.missing, missing.length, true, absent)}${groups}`;
}
