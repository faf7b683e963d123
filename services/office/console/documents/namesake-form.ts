import { html, type Html } from '../../../platform/text/html.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { postForm } from '../forms.ts';
import { at, type Visit } from '../page.ts';
import { choice, hidden } from '../parts.ts';
import { CORRECTION_WORDING } from './correction-wording.ts';
import type { Outcome } from './upload-outcome.ts';

/** Each answer is a field, and a form has only so many. The rest are asked about on the next page. */
const MAX_QUESTIONS = 40;

const fieldOf = (name: string): string => `answer:${name}`;

/** `replaces` names the very document that was asked about, which may not be the newest by now. */
export function postedAnswer(
  { form }: Visit,
  name: string,
): 'skip' | { changed: 'hold' | 'add' } | { replaces: string } {
  // A browser writes a quote in a field's name as %22.
  const answer = form.get(fieldOf(name)) ?? form.get(fieldOf(name.replaceAll('"', '%22')));
  if (answer === 'skip') return answer;
  if (answer?.startsWith('replace:')) return { replaces: answer.slice('replace:'.length) };
  return { changed: answer === 'both' ? 'add' : 'hold' };
}

/**
 * The question for a browser without scripts. No file is kept without a document, and a page cannot
 * fill a file input, so the files are chosen again with the answers.
 */
export function namesakeForm(
  visit: Visit,
  client: { code: string; name: string },
  waiting: readonly Outcome[],
  {
    accounts,
    sending,
    back,
  }: { accounts: string | undefined; sending: string | undefined; back: string },
): Html {
  const words = CORRECTION_WORDING[visit.language];
  const { answers } = words.script;
  const asked = waiting.filter(({ state }) => state === 'asked').slice(0, MAX_QUESTIONS);
  const questions = asked.map(
    ({ name, message, id }) => html`<fieldset class="question"><legend>${name}</legend>
<p>${message} <a href="${at`/documents/${id!}`}">${words.open}</a></p>
${choice('radio', fieldOf(name), `replace:${id!}`, answers.replace)}
${choice('radio', fieldOf(name), 'both', answers.both)}
${choice('radio', fieldOf(name), 'skip', answers.skip)}</fieldset>`,
  );
  const names = waiting.map(({ name }) => name).join(', ');
  return postForm(
    visit,
    at`/clients/${client.code}/documents`,
    html`${accounts && hidden('accounts', accounts)}${hidden('sending', sending)}
<div class="recipient"><small>${CLIENT_WORDING[visit.language].recipient}</small><strong>${client.name}</strong> ${client.code}</div>
${questions}
<label class="field"><span>${words.chooseAgain}</span><input type="file" name="files" multiple required><small>${words.chooseAgainHint(names)}</small></label>
<div class="actions"><button>${words.goOn}</button><a class="button secondary" href="${back}">${words.sendNone}</a></div>`,
    html`enctype="multipart/form-data"`,
  );
}
