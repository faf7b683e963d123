import { may } from '../../../domain/access/principal.ts';
import { MAX_BATCH_FILES } from '../../../domain/batches/plan.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, heading, notice, selectField, textField } from '../parts.ts';
import { SENDING_WORDING } from '../sendings/wording.ts';
import { wordsFields } from '../sendings/words-fields.ts';
import { csvFields } from './csv-form.ts';
import { FOLDER_WORDING } from './folder-wording.ts';
import { rulesInBrief } from './rules-view.ts';
import { RULES_WORDING } from './rules-wording.ts';
import { BATCH_WORDING } from './wording.ts';

function folderFields(visit: Visit): Html {
  const words = FOLDER_WORDING[visit.language];
  const sending = SENDING_WORDING[visit.language];
  const column = (name: 'titleColumn' | 'noteColumn'): Html =>
    textField({ label: sending[name], name });
  // Enter in a field presses a form's first button. This one keeps that from sending the batch.
  return html`<button hidden disabled></button>
<label class="drop"><span><b>${words.chooseFolder}</b> ${words.orDrop}<small>${words.seeFirst}</small></span><input class="unseen" type="file" name="files" webkitdirectory></label>
<div class="below">${textField({ label: words.name, name: 'batchName', attributes: html`required maxlength="300"` })}</div>
${wordsFields(visit)}
<details><summary>${words.choices}</summary>
<div class="manifest"><label class="button secondary">${words.manifest}<input class="unseen" type="file" name="manifest" accept=".csv,.tsv,.txt,.xlsx"></label>
<output name="manifestName"></output><button type="button" class="quiet" name="noManifest" hidden>${words.noManifest}</button><small>${words.manifestHint}</small></div>
${csvFields(visit)}
<div class="row">${column('titleColumn')}${column('noteColumn')}</div><p><small>${sending.columnsHint}</small></p>
${selectField({ label: words.changed, name: 'changed' }, words.changedOptions)}
<label><input type="checkbox" name="resendRecalled"> ${words.resendRecalled}</label>
</details>`;
}

/** One search serves every row of the plan, however many clients there are. */
function clientDialog(visit: Visit): Html {
  const words = FOLDER_WORDING[visit.language];
  return html`<dialog id="whose" class="card" aria-labelledby="whose-title"><form method="dialog"><button hidden disabled></button>
<h2 id="whose-title">${words.whose}</h2>
<fieldset><legend>${words.scope}</legend><div data-scopes></div></fieldset>
${textField({ label: words.findClient, name: 'search', attributes: html`type="search" maxlength="200" autofocus` })}
<div data-clients aria-live="polite"></div><div data-accounts></div>
<div class="actions"><button name="give" value="give">${words.give}</button><button class="secondary" name="out" value="out">${words.leaveOut}</button><button class="quiet" value="">${visit.words.cancel}</button></div>
</form></dialog>`;
}

/** With `?client=`, it starts with everything chosen for that client. */
export async function folderView(visit: Visit): Promise<View> {
  const { language, query, staff } = visit;
  const words = FOLDER_WORDING[language];
  const title = BATCH_WORDING[language].sendFolder;
  const client =
    query.client && (await visit.call('getClient', { params: { code: query.client } }));
  const forScript = JSON.stringify({
    words: words.script,
    most: MAX_BATCH_FILES,
    maySave: may(staff, 'set-rules'),
    forClient: client && { client: client.code, label: `${client.name} ${client.code}` },
  });
  // In a tab of its own, since leaving this page would lose the chosen folder.
  const toRules = html`<a class="button secondary" href="${at`/batches/rules`}" target="_blank">${RULES_WORDING[language].title}</a>`;
  const form = postForm(
    visit,
    at`/batches`,
    folderFields(visit),
    html`id="folder" data-page="${forScript}"`,
  );
  return {
    title,
    assets: ['batches.css', 'send-folder.js'],
    content: html`${heading(title, toRules)}
<noscript>${notice('warn', words.needsScripts)}</noscript>
<div class="columns">${card(null, form)}${card(null, rulesInBrief(visit))}</div>
<section class="card" id="answers" hidden><h2>${words.answers}</h2><ul class="lines"></ul></section>
<div id="status"></div><div id="plan"></div>${clientDialog(visit)}`,
  };
}
