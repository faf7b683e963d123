import { html, type Content } from '../../../platform/text/html.ts';
import type { View, Visit } from '../page.ts';
import { copyButton, notice } from '../parts.ts';
import { SECRET_WORDING } from './wording.ts';

interface Secret {
  title: string;
  terms: Content;
  secret: string;
  details?: Content;
  back: string;
}

export function secretView(visit: Visit, shownUntil: Date, shown: Secret): View {
  const { title, terms, secret, details, back } = shown;
  const words = SECRET_WORDING[visit.language];
  return {
    title,
    assets: ['buttons.js'],
    content: html`<section class="card narrow"><h1>${title}</h1>
${notice('warn', [terms, ' ', words.shownUntil(visit.formats.time(shownUntil))])}${details}
<p><code class="secret">${secret}</code></p>
<div class="actions">${copyButton(visit, secret)}<a class="button secondary" href="${back}">${words.done}</a></div></section>`,
  };
}

/** In place of a secret that is dead, or no longer shown. */
export function goneView({ language }: Visit, why: string, back: string): View {
  const words = SECRET_WORDING[language];
  return {
    title: words.goneTitle,
    status: 410,
    content: html`<section class="card narrow"><h1>${words.goneTitle}</h1><p>${why}</p>
<a class="button secondary" href="${back}">${words.onward}</a></section>`,
  };
}
