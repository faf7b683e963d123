import { csvExport } from '../../../platform/csv-export.ts';
import { html, type Html } from '../../../platform/html.ts';
import type { AnswerOf } from '../caller.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { at, type ConsolePage, type View, type Visit } from '../page.ts';
import { copyButton, heading, notice, postForm, printButton } from '../parts.ts';
import { qrCode } from './qr-code.ts';
import { INVITATION_WORDING } from './wording.ts';

type Invitation = AnswerOf<'inviteClients'>['invitations'][number];

const SHEET_SIZE = 500;

/** What the client is handed. */
function slip(visit: Visit, { client, clientName, url, expiresAt }: Invitation): Html {
  const words = INVITATION_WORDING[visit.language];
  return html`<article class="slip">${qrCode(url, words.qr(clientName))}<div>
<h2>${clientName} <small>${client}</small></h2>
<p>${words.howTo(visit.office.name)} ${words.until(visit.formats.time(expiresAt))}</p>
<code>${url}</code></div></article>\n`;
}

function sheet(visit: Visit, title: string, invitations: Invitation[], actions: Html): View {
  const words = INVITATION_WORDING[visit.language];
  return {
    title,
    assets: ['buttons.js'],
    content: html`<div class="no-print">${heading(title, [printButton(visit), actions])}
${notice('warn', invitations.length > 0 ? words.shownOnce : words.nobody)}</div>
<div class="slips">${invitations.map((invitation) => slip(visit, invitation))}</div>`,
  };
}

async function inviteOne(visit: Visit): Promise<View> {
  const { call, params, language } = visit;
  const { code, name } = await call('getClient', { params });
  const made = await call('inviteAccount', { params });
  const actions = html`${copyButton(visit, made.url)}<a class="button secondary" href="${at`/clients/${code}`}">${CLIENT_WORDING[language].back}</a>`;
  const invitations = [{ ...made, client: code, clientName: name }];
  return sheet(visit, INVITATION_WORDING[language].one, invitations, actions);
}

async function offer(visit: Visit): Promise<View> {
  const words = INVITATION_WORDING[visit.language];
  const { clients, next } = await visit.call('listClients', {
    query: { accounts: 'none', limit: SHEET_SIZE },
  });
  const step = html`<p>${next ? words.firstOnly(SHEET_SIZE) : words.waiting(clients.length)} <a href="${at`/clients?accounts=none`}">${words.seeThem}</a></p>
${postForm(visit, at`/invitations`, html`<button>${words.make}</button>`)}`;
  return {
    title: words.title,
    content: html`<section class="card narrow"><h1>${words.title}</h1><p>${words.about}</p>
${clients.length > 0 ? step : notice('good', words.nobody)}</section>`,
  };
}

/** Inside the page, because the codes are kept nowhere else, and must be those on the sheet. */
function tableLink(visit: Visit, invitations: Invitation[]): Html {
  const words = INVITATION_WORDING[visit.language];
  const csv = csvExport([
    [visit.words.code, visit.words.client, words.link, words.expires],
    ...invitations.map((i) => [i.client, i.clientName, i.url, visit.formats.time(i.expiresAt)]),
  ]);
  return html`<a class="button secondary" download="invitations.csv" href="data:text/csv;base64,${Buffer.from(csv).toString('base64')}">${words.table}</a>`;
}

async function inviteAll(visit: Visit): Promise<View> {
  const words = INVITATION_WORDING[visit.language];
  const { invitations, next } = await visit.call('inviteClients', {
    query: { after: visit.form.get('after') ?? undefined, limit: SHEET_SIZE },
  });
  const more = html`<button class="secondary" name="after" value="${next}">${words.makeMore}</button>`;
  const actions = html`${tableLink(visit, invitations)}${next && postForm(visit, at`/invitations`, more)}`;
  return sheet(visit, words.title, invitations, actions);
}

export const invitationPages: ConsolePage[] = [
  { method: 'post', path: '/clients/{code}/invitations', right: 'invite', handle: inviteOne },
  { method: 'get', path: '/invitations', right: 'invite', handle: offer },
  { method: 'post', path: '/invitations', right: 'invite', handle: inviteAll },
];
