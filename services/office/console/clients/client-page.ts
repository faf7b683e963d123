import type { BoundAccount } from '../../../domain/directory/client-accounts.ts';
import type { Client } from '../../../domain/directory/clients.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { CLIENT_DATA_WORDING } from '../client-data/wording.ts';
import { audienceFields } from '../documents/audience.ts';
import { documentsTable } from '../documents/documents-table.ts';
import { followUpCard } from '../follow-up/follow-up-card.ts';
import { postForm } from '../forms.ts';
import { clientFilesCard } from '../incoming/cards.ts';
import { INVITATION_WORDING } from '../invitations/wording.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, fold, heading, notice, textField } from '../parts.ts';
import { passesCard } from '../passes/passes-card.ts';
import { PASS_WORDING } from '../passes/wording.ts';
import { uploadForm } from '../upload-form.ts';
import { accountsCard, invitationsCard } from './access-cards.ts';
import { readAccounts } from './accounts.ts';
import { contactsCard } from './contacts-card.ts';
import { CLIENT_WORDING } from './wording.ts';

const LATEST_DOCUMENTS = 10;

/** The wrong client is the worst mistake, so the name is above the files and on the button. */
function sendCard(visit: Visit, { code, name }: Client, accounts: BoundAccount[]): Html {
  const words = CLIENT_WORDING[visit.language];
  const sent = Number(visit.query.sent);
  const chosen = visit.query.accounts?.split(',').map(Number) ?? null;
  return card(words.send, [
    sent > 0 && notice('good', words.sentCount(sent)),
    uploadForm(visit, {
      action: at`/clients/${code}/documents`,
      send: words.sendTo(name),
      folderPage: at`/batches/new?client=${code}`,
      before: html`<div class="recipient"><small>${words.recipient}</small><strong>${name}</strong> ${code}
${(accounts.length > 0 || chosen) && audienceFields(visit, accounts, chosen)}</div>`,
    }),
  ]);
}

function renameCard(visit: Visit, { code, name }: Client): Html {
  const words = CLIENT_WORDING[visit.language];
  const attributes = html`required maxlength="300"`;
  const fields = html`${textField({ label: words.name, name: 'name', value: name, attributes })}<button>${visit.words.save}</button>`;
  const form = postForm(visit, at`/clients/${code}/name`, fields, html`class="row"`);
  return fold(words.rename, form, 'card');
}

function codeCard(visit: Visit, { code }: Client): Html {
  const words = CLIENT_WORDING[visit.language];
  const attributes = html`required maxlength="64" autocapitalize="none" spellcheck="false"`;
  const fields = html`${textField({ label: words.newCode, name: 'code', value: code, attributes })}<button>${visit.words.save}</button>`;
  const form = postForm(visit, at`/clients/${code}/code`, fields, html`class="row"`);
  return fold(words.changeCode, [html`<p>${words.changeCodeTerms(code)}</p>`, form], 'card');
}

function doneWords({ language, words }: Visit, done: string): string {
  if (done === 'pass-cancelled') return PASS_WORDING[language].cancelled;
  return done === 'cancelled' ? INVITATION_WORDING[language].cancelled : words.saved;
}

export async function clientView(visit: Visit): Promise<View> {
  const { call, may, params, language } = visit;
  const words = CLIENT_WORDING[language];
  const client = await call('getClient', { params });
  const { code, name } = client;
  const [accounts, { documents, next }, contacts, invitations, passes] = await Promise.all([
    readAccounts(visit, code),
    call('listDocuments', { query: { client: code, limit: LATEST_DOCUMENTS } }),
    contactsCard(visit, client),
    invitationsCard(visit, code),
    passesCard(visit, code),
  ]);
  const actions = [
    html`<a class="button secondary" href="${at`/board?client=${code}`}">${words.board}</a>`,
    html`<a class="button secondary" href="${at`/journal?client=${code}`}">${words.journal}</a>`,
    may('eraseClient') &&
      html`<a class="button secondary" href="${at`/clients/${code}/data`}">${CLIENT_DATA_WORDING[language].title}</a>`,
  ];
  const latest = card(words.latest, [
    documentsTable(visit, documents, { ofOneClient: true }),
    next && html`<p><a href="${at`/documents?client=${code}`}">${words.allDocuments}</a></p>`,
  ]);
  const { done } = visit.query;
  return {
    title: name,
    assets: ['upload.js', 'audience.js'],
    content: html`${heading(html`${name} <small>${visit.words.code}: ${code}</small>`, actions)}
${done && notice('good', doneWords(visit, done))}
${may('addDocument') && sendCard(visit, client, accounts)}
<div id="latest" data-after-upload>${latest}</div>
${await clientFilesCard(visit, code)}
${await followUpCard(visit, code)}
${accountsCard(visit, code, accounts)}
${invitations}
${passes}
${contacts}
${may('renameClient') && renameCard(visit, client)}
${may('changeClientCode') && codeCard(visit, client)}`,
  };
}
