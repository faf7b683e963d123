import { isSignature, signatureNames } from '../../../domain/documents/signatures.js';
import { html } from '../../../platform/text/html.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { postForm } from '../forms.ts';
import { at, type Reply, type View, type Visit } from '../page.ts';
import { card, facts, heading, notice, time } from '../parts.ts';
import { refused } from '../refusals.ts';
import { CORRECTION_WORDING } from './correction-wording.ts';
import { clientLink } from './documents-table.ts';
import { outcomeOf, outcomesTable, type Outcome } from './upload-outcome.ts';
import { DOCUMENT_WORDING } from './wording.ts';

/** `refusal` is of the file that was just posted. */
export async function replaceView(
  visit: Visit,
  refusal?: Pick<Outcome, 'message' | 'status' | 'id'>,
): Promise<View> {
  const { call, params, language } = visit;
  const words = CORRECTION_WORDING[language];
  const document = await call('getDocument', { params });
  const client = await call('getClient', { params: { code: document.client } });
  const { id, name, supersededBy } = document;
  const signatures = signatureNames(document);
  const { added, supersededBy: superseded, openCorrected } = DOCUMENT_WORDING[language];
  const form = postForm(
    visit,
    at`/documents/${id}/replace`,
    html`<label class="field"><span>${words.newFile}</span><input type="file" name="file" required><small>${words.newFileHint}</small></label>
${!document.signs && html`<label class="field"><span>${words.newSignatures}</span><input type="file" name="signatures" multiple><small>${words.newSignaturesHint}</small></label>`}
<p>${words.replaceTerms} ${signatures && words.withdrawsSignatures(signatures)}</p>
<div class="actions"><button>${words.replace}</button><a class="button secondary" href="${at`/documents/${id}`}">${visit.words.cancel}</a></div>`,
    html`enctype="multipart/form-data"`,
  );
  return {
    title: words.replaceTitle,
    status: refusal?.status ?? 200,
    content: html`<section class="card narrow"><h1>${words.replaceTitle}</h1>
${refusal && notice('bad', html`${refusal.message} ${refusal.id && html`<a href="${at`/documents/${refusal.id}`}">${words.open}</a>`}`)}
${facts([
  [visit.words.document, name],
  [visit.words.client, clientLink(client.code, client.name)],
  [added, time(visit, document.createdAt)],
])}
${supersededBy ? notice('warn', html`${superseded} <a href="${at`/documents/${supersededBy}`}">${openCorrected}</a>`) : form}</section>`,
  };
}

/** The form's first file is the correction, and the others are its signatures. */
export async function replaceDocument(visit: Visit): Promise<Reply> {
  const { call, language } = visit;
  const words = CORRECTION_WORDING[language];
  const earlier = await call('getDocument', { params: visit.params });
  const params = { code: earlier.client };
  const outcomes: Outcome[] = [];
  // So that the correction and its signatures make one notice.
  const sending = { params: { id: earlier.sending! } };
  await call('reopenSending', sending);
  for await (const { name, body: file } of visit.files) {
    const [correction] = outcomes;
    // The rest of the form is still read, or the browser would show a broken connection.
    if (correction?.state === 'failed') continue;
    if (correction && !isSignature(name)) {
      outcomes.push({ name, state: 'failed', message: words.notSignature, status: 400 });
      continue;
    }
    const query = correction ? { name, signs: correction.id } : { name, replaces: earlier.id };
    const added = await call('addDocument', {
      params,
      query: { ...query, sending: sending.params.id },
      file,
    }).catch(refused);
    outcomes.push(await outcomeOf(visit, name, added, { isForAll: false }));
  }
  await call('closeSending', sending);

  const { noFiles, notAllSent } = CLIENT_WORDING[language];
  const [correction] = outcomes;
  if (!correction) return replaceView(visit, { message: noFiles, status: 400 });
  if (correction.state === 'failed') return replaceView(visit, correction);
  if (outcomes.some(({ state }) => state === 'failed')) {
    return {
      title: notAllSent,
      content: html`${heading(notAllSent)}${card(null, outcomesTable(visit, outcomes))}`,
    };
  }
  const ifRepeated = correction.id === earlier.id ? 'same' : 'repeated';
  const done = correction.state === 'sent' ? 'replaced' : ifRepeated;
  return { redirect: at`/documents/${correction.id!}?done=${done}` };
}
