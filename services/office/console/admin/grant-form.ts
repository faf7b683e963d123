import { html, type Content, type Html } from '../../../platform/html.ts';
import { at, type View, type Visit } from '../page.ts';
import { copyButton, notice, postForm, selectField, textField } from '../parts.ts';
import { ADMIN_WORDING } from './wording.ts';

/** A staff member and an API key are both a name with a role. */
export function grantForm(visit: Visit, section: 'staff' | 'keys', submit: string): Html {
  const words = ADMIN_WORDING[visit.language];
  const fields = [
    textField({ label: words.name, name: 'name', attributes: html`required maxlength="300"` }),
    selectField({ label: words.role, name: 'role', value: 'sender' }, visit.words.roles),
    html`<button>${submit}</button>`,
  ];
  return html`${postForm(visit, at`/${section}`, fields, html`class="row"`)}<small>${words.roles}</small>`;
}

export const grantOf = ({ form }: Visit): object => ({
  name: form.get('name'),
  role: form.get('role'),
});

interface Secret {
  title: string;
  terms: string;
  secret: string;
  picture?: Content;
  back: string;
}

/** The answer to the POST itself: a redirect would have to keep the secret somewhere. */
export function secretView(visit: Visit, { title, terms, secret, picture, back }: Secret): View {
  return {
    title,
    assets: ['buttons.js'],
    content: html`<section class="card narrow"><h1>${title}</h1>${notice('warn', terms)}${picture}
<p><code class="secret">${secret}</code></p>
<div class="actions">${copyButton(visit, secret)}<a class="button secondary" href="${back}">${ADMIN_WORDING[visit.language].done}</a></div></section>`,
  };
}
