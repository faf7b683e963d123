import type { InvitationRecord } from '../../../domain/invitations/open-invitations.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { clientLink } from '../documents/documents-table.ts';
import { postForm } from '../forms.ts';
import { actorWords } from '../journal/events-table.ts';
import { at, type Visit } from '../page.ts';
import { badge, hidden, table, time, type Column } from '../parts.ts';
import { secretForm } from '../secrets/secret-form.ts';
import { INVITATION_WORDING } from './wording.ts';

function buttons(visit: Visit, invitation: InvitationRecord, ofOneClient: boolean): Html {
  const { id, client, clientName, name, phone, email } = invitation;
  const words = INVITATION_WORDING[visit.language];
  const button = (text: string): Html =>
    html`<button class="quiet" aria-label="${text}: ${name ?? email ?? phone ?? clientName}">${text}</button>`;
  return html`<div class="in-cell">${secretForm(visit, at`/invitations/${id}/renewal`, button(words.renew))}
${postForm(visit, at`/invitations/${id}/cancel`, [ofOneClient && hidden('client', client), button(words.cancel)])}</div>`;
}

export function invitationsTable(
  visit: Visit,
  invitations: readonly InvitationRecord[],
  { ofOneClient = false } = {},
): Html {
  const words = INVITATION_WORDING[visit.language];
  const columns: Column<InvitationRecord>[] = [
    [
      words.forWhom,
      ({ name, phone, email, emailRefused }) =>
        html`${name ?? words.unnamed}<small>${[email, phone].filter(Boolean).join(', ') || words.anyPhone}</small>${emailRefused && badge('bad', CLIENT_WORDING[visit.language].addressRefused)}`,
    ],
    [
      words.madeBy,
      ({ createdBy, createdByName, createdAt }) =>
        html`${actorWords(visit, createdBy, createdByName)}<small>${time(visit, createdAt)}</small>`,
    ],
    [
      words.expires,
      ({ expiresAt, state }) =>
        html`${time(visit, expiresAt)} ${state === 'expired' && badge('warn', words.expired)}`,
    ],
  ];
  if (!ofOneClient) {
    columns.unshift([
      visit.words.client,
      ({ client, clientName }) =>
        client === null ? badge('plain', words.toStaff) : clientLink(client, clientName ?? client),
    ]);
  }
  if (visit.may('cancelInvitation')) columns.push(['', (row) => buttons(visit, row, ofOneClient)]);
  return table(invitations, columns, words.none);
}
