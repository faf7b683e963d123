import { INBOX_PATH } from '../../domain/web-inbox/paths.ts';
import { html, type Html } from '../../platform/text/html.ts';
import type { Visit } from '../route.ts';
import { MAIL_WORDING } from './wording.ts';

export const ASK_PATH = `${INBOX_PATH}/mail`;

/** Not `type="email"`: browsers differ on domains outside ASCII, which the server reads. */
export function addressForm({ words: wordsOf, form }: Visit): Html {
  const words = wordsOf(MAIL_WORDING);
  return html`<form method="post" action="${ASK_PATH}">
<label for="email">${words.address}</label>
<input id="email" name="email" value="${form.get('email')}" inputmode="email" autocomplete="email" autocapitalize="off" spellcheck="false" maxlength="400" required>
<button class="action">${words.ask}</button>
</form>`;
}
