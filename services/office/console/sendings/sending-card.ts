import { html, type Html } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { at, type Visit } from '../page.ts';
import { card, fold, hidden, notice } from '../parts.ts';
import { SENDING_WORDING } from './wording.ts';
import { shownWords, wordsFields } from './words-fields.ts';

/** On the page of each of the sending's documents. */
export async function sendingCard(
  visit: Visit,
  document: { id: string; sending: string | null },
): Promise<Html> {
  const words = SENDING_WORDING[visit.language];
  const sending = await visit.call('getSending', { params: { id: document.sending! } });
  const { id, title, note, state, documents } = sending;
  const form = (step: 'close' | 'words', content: Html): Html =>
    postForm(visit, at`/sendings/${id}/${step}`, [hidden('document', document.id), content]);
  const reword = html`${wordsFields(visit, sending)}<p>${words.rewordTerms}</p><button>${visit.words.save}</button>`;
  const isOpen = state === 'open';
  return card(words.sending, [
    (title ?? note) ? shownWords(sending) : html`<p class="soft">${words.untitled}</p>`,
    html`<p><a href="${at`/sendings/${id}`}">${documents > 0 ? words.documents(documents) : words.withdrawn}</a></p>`,
    isOpen && notice('warn', words.isOpen),
    isOpen &&
      visit.may('closeSending') &&
      form('close', html`<button class="secondary">${words.tellNow}</button>`),
    visit.may('rewordSending') && fold(words.reword, form('words', reword)),
  ]);
}
