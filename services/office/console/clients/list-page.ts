import type { StaffMember } from '../../../domain/access/staff.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import type { Problem } from '../../problems.ts';
import { IMPORT_WORDING } from '../batches/import-wording.ts';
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
import { contactFields, postedContacts } from './contacts.ts';
import { readStaff, responsibleField, responsibleFilter } from './responsible.ts';
import { CLIENT_WORDING } from './wording.ts';

function addForm(visit: Visit, staff: StaffMember[], refusal?: Problem): Html {
  const { form, language } = visit;
  const words = CLIENT_WORDING[language];
  const field = (label: string, name: string, maxLength: number): Html =>
    textField({
      label,
      name,
      value: form.get(name),
      attributes: html`required maxlength="${maxLength}"`,
    });
  const fields = html`<div class="row">${field(visit.words.code, 'code', 64)}${field(words.name, 'name', 300)}${responsibleField(visit, staff)}</div>
${contactFields(visit, postedContacts(visit), 1)}
<p class="soft">${words.codeHint}</p><button>${words.addButton}</button>`;
  return html`<details class="card"${refusal && html` open`}><summary>${words.add}</summary>
${refusalNotice(visit, refusal)}${postForm(visit, at`/clients`, fields)}</details>`;
}

export async function clientsView(visit: Visit, refusal?: Problem): Promise<View> {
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
    status: statusOf(refusal),
    content: html`${heading(words.title, actions)}
${visit.may('addClient') && addForm(visit, staff, refusal)}
${card(null, [searchBox(visit, words.search, [filter, responsibleFilter(visit, staff)]), list, pager(visit, next)])}`,
  };
}
