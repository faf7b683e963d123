import { html, type Html } from '../../../platform/text/html.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { documentsTable } from '../documents/documents-table.ts';
import { DOCUMENT_WORDING } from '../documents/wording.ts';
import { followUpReport } from '../follow-up/report.ts';
import { newFilesNotice } from '../incoming/cards.ts';
import { INVITATION_WORDING } from '../invitations/wording.ts';
import { at, type ConsolePage, type View, type Visit } from '../page.ts';
import { card, heading, notice, textField } from '../parts.ts';
import { behindCard } from './behind.ts';
import { HOME_WORDING } from './wording.ts';

const LATEST_DOCUMENTS = 10;
const COUNTED_CLIENTS = 500;

function finder({ words }: Visit, action: string, label: string, why: string): Html {
  const field = textField({ label, name: 'q', attributes: html`type="search" maxlength="200"` });
  return html`<form class="row" role="search" aria-label="${label}" action="${action}">${field}<button class="secondary">${words.find}</button></form><small>${why}</small>`;
}

/** For admins, who can get the operator to act. */
async function serverWarnings({ may, call, language }: Visit): Promise<Html | false> {
  if (!may('listWarnings')) return false;
  const { warnings } = await call('listWarnings');
  const words = HOME_WORDING[language];
  const items = warnings.map((name) => html`<li>${words.warnings[name]}</li>`);
  const advice = words.tellOperator(html`<code>talon&nbsp;status</code>`);
  return (
    warnings.length > 0 &&
    notice('warn', html`<strong>${words.serverAtRisk}</strong><ul>${items}</ul>${advice}`)
  );
}

async function homeView(visit: Visit): Promise<View> {
  const { call, language } = visit;
  const [words, ofClients] = [HOME_WORDING[language], CLIENT_WORDING[language]];
  const [{ documents }, unbound, { clients }, warnings, behind, newFiles] = await Promise.all([
    call('listDocuments', { query: { limit: LATEST_DOCUMENTS } }),
    call('listClients', { query: { accounts: 'none', limit: COUNTED_CLIENTS } }),
    call('listClients', { query: { limit: 1 } }),
    serverWarnings(visit),
    behindCard(visit),
    newFilesNotice(visit),
  ]);
  const count = `${unbound.clients.length}${unbound.next ? '+' : ''}`;
  const seeThem = html`<a href="${at`/clients?accounts=none`}">${INVITATION_WORDING[language].seeThem}</a>`;
  const start = visit.may('addClient')
    ? html`${words.start} <a href="${at`/clients`}">${ofClients.title}</a>`
    : ofClients.none;
  return {
    title: words.title,
    content: html`${heading(words.title)}
${clients.length === 0 && notice('plain', visit.staff.clientIds ? words.noneGiven : start)}
${unbound.clients.length > 0 && notice('warn', html`${words.unreachable(count)} ${seeThem}`)}
${warnings}
${newFiles}
${followUpReport(visit)}
${clients.length > 0 && behind}
<div class="columns">
${card(words.findClient, finder(visit, at`/clients`, ofClients.search, words.findClientWhy))}
${card(words.findDocument, finder(visit, at`/documents`, DOCUMENT_WORDING[language].search, words.findDocumentWhy))}
</div>
${card(ofClients.latest, documentsTable(visit, documents))}`,
  };
}

export const homePages: ConsolePage[] = [
  {
    method: 'get',
    path: '',
    right: 'read',
    menu: (language) => HOME_WORDING[language].title,
    handle: homeView,
  },
];
