import { html } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { at, type ConsolePage, type Reply, type View, type Visit } from '../page.ts';
import { card, facts, heading, textField } from '../parts.ts';
import { CLIENT_DATA_WORDING } from './wording.ts';

async function dataView(visit: Visit): Promise<View> {
  const words = CLIENT_DATA_WORDING[visit.language];
  const { code, name } = await visit.call('getClient', { params: visit.params });
  const typed = textField({ label: words.typeCode, name: 'confirm', attributes: html`required` });
  return {
    title: `${words.title}: ${name}`,
    content: html`${heading(html`${name} <small>${visit.words.code}: ${code}</small>`)}
${card(words.exportTitle, [
  html`<p>${words.exportTerms}</p>`,
  postForm(visit, at`/clients/${code}/export`, html`<button>${words.download}</button>`),
])}
${card(words.eraseTitle, [
  html`<p>${words.eraseTerms}</p><p>${words.kept}</p><p class="soft">${words.copies}</p>`,
  postForm(
    visit,
    at`/clients/${code}/erasure`,
    html`${typed}<button class="danger">${words.erase(name)}</button>`,
    html`class="row"`,
  ),
])}`,
  };
}

async function erase(visit: Visit): Promise<Reply> {
  const words = CLIENT_DATA_WORDING[visit.language];
  const body = { confirm: visit.form.get('confirm') ?? '' };
  const erased = await visit.call('eraseClient', { params: visit.params, body });
  const counts = facts([
    [words.documents, String(erased.documents)],
    [words.accounts, String(erased.accounts)],
  ]);
  return {
    title: words.erased,
    content: html`${heading(words.erased)}${card(null, [counts, html`<p>${words.copies}</p>`])}`,
  };
}

export const clientDataPages: ConsolePage[] = [
  { method: 'get', path: '/clients/{code}/data', right: 'client-data', handle: dataView },
  {
    method: 'post',
    path: '/clients/{code}/export',
    right: 'client-data',
    async handle({ call, params }) {
      return { download: { ...(await call('exportClient', { params })), type: 'application/zip' } };
    },
  },
  { method: 'post', path: '/clients/{code}/erasure', right: 'client-data', handle: erase },
];
