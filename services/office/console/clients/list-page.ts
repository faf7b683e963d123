import type { StaffMember } from '../../../domain/access/staff.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { IMPORT_WORDING } from '../batches/import-wording.ts';
import { postForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import {
  badge,
  card,
  fold,
  heading,
  PAGE_ROWS,
  pager,
  searchBox,
  selectField,
  table,
  textField,
} from '../parts.ts';
import { contactFields } from './contacts.ts';
import { readStaff, responsibleField, responsibleFilter } from './responsible.ts';
import { CLIENT_WORDING } from './wording.ts';

function addForm(visit: Visit, staff: StaffMember[]): Html {
  const words = CLIENT_WORDING[visit.language];
  const field = (label: string, name: string, maxLength: number): Html =>
    textField({
      label,
      name,
      attributes: html`required maxlength="${maxLength}"`,
    });
  const fields = html`<div class="row">${field(visit.words.code, 'code', 64)}${field(words.name, 'name', 300)}${responsibleField(visit, staff)}</div>
${contactFields(visit, [], 1)}
<p class="soft">${words.codeHint}</p><button>${words.addButton}</button>`;
  return fold(words.add, postForm(visit, at`/clients`, fields), 'card');
}

export async function clientsView(visit: Visit): Promise<View> {
  const words = CLIENT_WORDING[visit.language];
  const { q: search, accounts, responsible, after } = visit.query;
  const staff = await readStaff(visit);
  const { clients, next } = await visit.call('listClients', {
    query: { search, accounts, responsible, after, limit: PAGE_ROWS },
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
      [words.responsibleColumn, ({ responsible }) => responsible?.name],
      [words.accounts, ({ accounts }) => accounts || badge('warn', words.noAccount)],
    ],
    search || accounts || responsible ? visit.words.nothingFound : words.none,
  );
  const actions = [
    visit.may('importClients') &&
      html`<a class="button secondary" href="${at`/import`}">${IMPORT_WORDING[visit.language].title}</a>`,
    visit.may('inviteClients') &&
      html`<a class="button secondary" href="${at`/invitations`}">${words.inviteAll}</a>`,
  ];
  return {
    title: words.title,
    content: html`${heading(words.title, actions)}
${visit.may('addClient') && addForm(visit, staff)}
${card(null, [searchBox(visit, words.search, [filter, responsibleFilter(visit, staff)]), list, pager(visit, next)])}`,
  };
}
