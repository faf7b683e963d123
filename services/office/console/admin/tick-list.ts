import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { Reader } from '../page.ts';
import { ADMIN_WORDING } from './wording.ts';

/** Checkboxes by the thousand. With `tick-list.js` among the view's assets, they can be searched. */
export function tickList({ language, words: shared }: Reader, boxes: Content): Html {
  const words = ADMIN_WORDING[language];
  return html`<div data-tick-list><div class="tools row" hidden>
<label class="field"><span>${shared.find}</span><input type="search" autocomplete="off"></label>
<button type="button" class="secondary" data-tick="on">${words.tickFound}</button>
<button type="button" class="secondary" data-tick="off">${words.untickFound}</button>
<small>${words.ticked}: <output></output></small></div>
<div class="tick-list">${boxes}</div></div>`;
}
