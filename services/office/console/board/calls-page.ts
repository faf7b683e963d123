import { sendingName, tallyWords } from '../../../domain/board/tally-wording.ts';
import type { Call } from '../../../domain/reminders/call-list.ts';
import { CALL_REASON_WORDING } from '../../../domain/reminders/call-wording.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { emailLink, phoneLink } from '../clients/contacts.ts';
import { readStaff, responsibleFilter } from '../clients/responsible.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { clientLink } from '../documents/documents-table.ts';
import { callInBrief } from '../follow-up/follow-up-card.ts';
import { FOLLOW_UP_WORDING } from '../follow-up/wording.ts';
import { filterForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, heading, pager, printButton, table } from '../parts.ts';
import { sendingPage } from './sending-rows.ts';
import { BOARD_WORDING } from './wording.ts';

/** More than other lists have, since this one is printed and worked through. */
const CALL_ROWS = 200;

function accountNames({ accounts }: Call): Html[] {
  return accounts.map(
    ({ name, username, email }) =>
      html`<div>${name}<small>${email ?? (username && `@${username}`)}</small></div>`,
  );
}

export function contactLines({ contacts }: Pick<Call, 'contacts'>): Html[] {
  return contacts.map(
    ({ name, phone, email }) =>
      html`<div>${name} ${phoneLink(phone)}${email && html`<small>${emailLink(email)}</small>`}</div>`,
  );
}

function sendingLines({ language }: Visit, { sendings }: Call): Html[] {
  return sendings.map(
    (sending) =>
      html`<div><a href="${sendingPage(sending)}">${sendingName(sending, language)}</a><small>${tallyWords(sending, language)}</small></div>`,
  );
}

export async function callsView(visit: Visit): Promise<View> {
  const words = BOARD_WORDING[visit.language];
  const why = CALL_REASON_WORDING[visit.language];
  const ofClients = CLIENT_WORDING[visit.language];
  const ofFollowUp = FOLLOW_UP_WORDING[visit.language];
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
      [words.sendings, (call) => sendingLines(visit, call)],
      [
        words.documents,
        ({ client, documents, oldestAt }) =>
          html`<a href="${at`/board/documents?client=${client}&stage=stuck`}">${documents}</a><small>${words.oldest} ${visit.formats.date(oldestAt)}</small>`,
      ],
      [
        ofFollowUp.lastCall,
        ({ client, lastCall }) => [
          lastCall && html`<div class="call">${callInBrief(visit, lastCall)}</div>`,
          visit.may('noteCall') &&
            html`<a class="no-print" href="${at`/clients/${client}`}#follow-up">${ofFollowUp.noteCall}</a>`,
        ],
      ],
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
