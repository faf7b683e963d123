import type { Call } from '../../../domain/reminders/call-list.ts';
import { CALL_REASON_WORDING } from '../../../domain/reminders/call-wording.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { emailLink, phoneLink } from '../clients/contacts.ts';
import { readStaff, responsibleFilter } from '../clients/responsible.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { clientLink } from '../documents/documents-table.ts';
import { filterForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, heading, pager, printButton, table, time } from '../parts.ts';
import { BOARD_WORDING } from './wording.ts';

/** More than other lists have, since this one is printed and worked through. */
const CALL_ROWS = 200;

function accountNames({ accounts }: Call): Html[] {
  return accounts.map(
    ({ name, username, email }) =>
      html`<div>${name}<small>${email ?? (username && `@${username}`)}</small></div>`,
  );
}

function contactLines({ contacts }: Call): Html[] {
  return contacts.map(
    ({ name, phone, email }) =>
      html`<div>${name} ${phoneLink(phone)}${email && html`<small>${emailLink(email)}</small>`}</div>`,
  );
}

export async function callsView(visit: Visit): Promise<View> {
  const words = BOARD_WORDING[visit.language];
  const why = CALL_REASON_WORDING[visit.language];
  const ofClients = CLIENT_WORDING[visit.language];
  const { after, responsible } = visit.query;
  const { calls, next } = await visit.call('readCallList', {
    query: { after, responsible, limit: CALL_ROWS },
  });
  const rows = table(
    calls,
    [
      [
        visit.words.client,
        ({ client, clientName, responsible }) => [
          clientLink(client, clientName),
          responsible && html`<small>${ofClients.responsible}: ${responsible.name}</small>`,
        ],
      ],
      [words.why, ({ reasons }) => reasons.map((reason) => html`<div>${why[reason]}</div>`)],
      [ofClients.contacts, contactLines],
      [words.accounts, accountNames],
      [
        words.documents,
        ({ client, documents }) =>
          html`<a href="${at`/board?client=${client}&stage=stuck`}">${documents}</a>`,
      ],
      [words.oldest, ({ oldestAt }) => time(visit, oldestAt)],
    ],
    words.noCalls,
  );
  const filter = filterForm(
    visit,
    html`${responsibleFilter(visit, await readStaff(visit))}<button class="secondary">${words.show}</button>`,
    'no-print',
  );
  return {
    title: words.calls,
    assets: ['buttons.js'],
    content: html`${heading(html`${words.calls}<small>${words.callsAre}</small>`, printButton(visit))}
${card(null, [filter, rows, pager(visit, next)])}`,
  };
}
