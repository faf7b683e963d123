import { html, type Html } from '../../../platform/html.ts';
import type { Problem } from '../../problems.ts';
import { IMPORT_WORDING } from '../batches/import-pages.ts';
import { at, type View, type Visit } from '../page.ts';
import {
  badge,
  card,
  heading,
  PAGE_ROWS,
  pager,
  postForm,
  searchBox,
  selectField,
  table,
  textField,
} from '../parts.ts';
import { refusalNotice, statusOf } from '../refusals.ts';
import { CLIENT_WORDING } from './wording.ts';

function addForm(visit: Visit, refusal?: Problem): Html {
  const { form, language } = visit;
  const words = CLIENT_WORDING[language];
  const field = (label: string, name: string, maxLength: number): Html =>
    textField({
      label,
      name,
      value: form.get(name),
      attributes: html`required maxlength="${maxLength}"`,
    });
  const fields = html`${field(visit.words.code, 'code', 64)}${field(words.name, 'name', 300)}<button>${words.addButton}</button>`;
  return html`<details class="card"${refusal && html` open`}><summary>${words.add}</summary>
${refusalNotice(visit, refusal)}${postForm(visit, at`/clients`, fields, html`class="row"`)}
<small>${words.codeHint}</small></details>`;
}

export async function clientsView(visit: Visit, refusal?: Problem): Promise<View> {
  const words = CLIENT_WORDING[visit.language];
  const { q: search, accounts, after } = visit.query;
  const { clients, next } = await visit.call('listClients', {
    query: { search, accounts, after, limit: PAGE_ROWS },
  });
  const filter = selectField(
    { label: words.show, name: 'accounts', value: accounts },
    words.filters,
  );
  const list = table(
    clients,
    [
      [words.name, ({ code, name }) => html`<a href="${at`/clients/${code}`}">${name}</a>`],
      [visit.words.code, ({ code }) => code],
      [words.accounts, ({ accounts }) => accounts || badge('warn', words.noAccount)],
    ],
    search || accounts ? visit.words.nothingFound : words.none,
  );
  const actions = [
    visit.may('importClients') &&
      html`<a class="button secondary" href="${at`/import`}">${IMPORT_WORDING[visit.language].title}</a>`,
    visit.may('inviteClients') &&
      html`<a class="button secondary" href="${at`/invitations`}">${words.inviteAll}</a>`,
  ];
  return {
    title: words.title,
    status: statusOf(refusal),
    content: html`${heading(words.title, actions)}
${visit.may('addClient') && addForm(visit, refusal)}
${card(null, [searchBox(visit, words.search, filter), list, pager(visit, next)])}`,
  };
}
