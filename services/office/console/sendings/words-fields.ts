import {
  MAX_NOTE_LENGTH,
  MAX_TITLE_LENGTH,
  type SendingWords,
} from '../../../domain/sendings/sending-words.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import type { Visit } from '../page.ts';
import { textField } from '../parts.ts';
import { typed } from '../typed.ts';
import { SENDING_WORDING } from './wording.ts';

export function wordsFields({ language }: Visit, { title, note }: SendingWords = {}): Html {
  const words = SENDING_WORDING[language];
  const attributes = html`maxlength="${MAX_TITLE_LENGTH}"`;
  return html`<div class="words">${textField({ label: words.title, name: 'title', value: title, attributes })}
<label class="field"><span>${words.note}</span><textarea name="note" rows="2" maxlength="${MAX_NOTE_LENGTH}">${note}</textarea><small>${words.noteHint}</small></label></div>`;
}

export const postedWords = (visit: Visit): SendingWords => ({
  title: typed(visit, 'title') ?? null,
  note: typed(visit, 'note') ?? null,
});

/** As the client will read them. */
export const shownWords = ({ title, note }: SendingWords): Html =>
  html`<p class="sending-words">${title && html`<b>${title}</b>`}${title && note && '\n'}${note}</p>`;
