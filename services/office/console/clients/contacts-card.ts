import type { Client } from '../../../domain/directory/clients.ts';
import type { Contact } from '../../../domain/directory/contacts.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { at, type Visit } from '../page.ts';
import { card, facts, fold, hidden, table, type Column } from '../parts.ts';
import { secretForm } from '../secrets/secret-form.ts';
import { contactFields, emailLink, phoneLink } from './contacts.ts';
import { readStaff, responsibleField } from './responsible.ts';
import { CLIENT_WORDING } from './wording.ts';

const SPARE_ROWS = 2;

function inviteButtons(visit: Visit, code: string, { name, phone, email }: Contact): Html {
  const words = CLIENT_WORDING[visit.language];
  const button = (text: string, whom: string | null, field: Html): Content =>
    whom &&
    secretForm(visit, at`/clients/${code}/invitations`, [
      hidden('invitee', name),
      field,
      html`<button class="quiet" aria-label="${text}: ${whom}">${text}</button>`,
    ]);
  return html`<div class="in-cell">${button(words.inviteContact, name ?? phone, hidden('inviteePhone', phone))}
${visit.hasMail && button(words.inviteByEmail, email, hidden('inviteeEmail', email))}</div>`;
}

export async function contactsCard(visit: Visit, client: Client): Promise<Html> {
  const words = CLIENT_WORDING[visit.language];
  const { code, contacts, responsible } = client;
  const columns: Column<Contact>[] = [
    [words.contactName, ({ name }) => name ?? '—'],
    [visit.words.phone, ({ phone }) => phoneLink(phone)],
    [words.email, ({ email }) => emailLink(email)],
  ];
  if (visit.may('inviteAccount')) columns.push(['', (row) => inviteButtons(visit, code, row)]);
  const save = html`<button>${visit.words.save}</button>`;
  const editContacts =
    visit.may('setContacts') &&
    fold(words.editContacts, [
      postForm(visit, at`/clients/${code}/contacts`, [
        contactFields(visit, contacts, SPARE_ROWS),
        html`<p class="soft">${words.contactsHint}</p>`,
        save,
      ]),
    ]);
  const editResponsible =
    visit.may('setResponsible') &&
    fold(words.editResponsible, [
      postForm(
        visit,
        at`/clients/${code}/responsible`,
        [responsibleField(visit, await readStaff(visit), client), save],
        html`class="row"`,
      ),
    ]);
  return card(words.contacts, [
    facts([[words.responsible, responsible?.name ?? words.nobody]]),
    table(contacts, columns, words.noContacts),
    editContacts,
    editResponsible,
  ]);
}
