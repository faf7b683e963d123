import { html, type Html } from '../../../platform/text/html.ts';
import { filterForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, heading, notice, PAGE_ROWS, pager, selectField } from '../parts.ts';
import { secretForm } from '../secrets/secret-form.ts';
import { invitationsTable } from './invitations-table.ts';
import { INVITATION_WORDING } from './wording.ts';

export const SHEET_SIZE = 500;

async function bulkCard(visit: Visit): Promise<Html> {
  const words = INVITATION_WORDING[visit.language];
  const { clients, next } = await visit.call('listClients', {
    query: { accounts: 'none', limit: SHEET_SIZE },
  });
  const step = html`<p>${words.about}</p>
<p>${next ? words.firstOnly(SHEET_SIZE) : words.waiting(clients.length)} <a href="${at`/clients?accounts=none`}">${words.seeThem}</a></p>
${secretForm(visit, at`/invitations`, html`<button>${words.make}</button>`)}`;
  return card(words.bulk, clients.length > 0 ? step : html`<p class="empty">${words.nobody}</p>`);
}

export async function invitationsView(visit: Visit): Promise<View> {
  const words = INVITATION_WORDING[visit.language];
  const { after, expired, done } = visit.query;
  const { invitations, next } = await visit.call('listInvitations', {
    query: { after, expired, limit: PAGE_ROWS },
  });
  const filter = filterForm(
    visit,
    html`${selectField({ label: words.which, name: 'expired', value: expired }, words.filters)}<button class="secondary">${visit.words.show}</button>`,
  );
  return {
    title: words.title,
    content: html`${heading(words.title)}${done && notice('good', words.cancelled)}
${visit.may('inviteClients') && !after && (await bulkCard(visit))}
${card(words.unused, [filter, invitationsTable(visit, invitations), pager(visit, next)])}`,
  };
}
