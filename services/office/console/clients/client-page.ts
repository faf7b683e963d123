import type { BoundAccount } from '../../../domain/directory/client-accounts.ts';
import type { Client } from '../../../domain/directory/clients.ts';
import { html, type Html } from '../../../platform/html.ts';
import { Problem } from '../../problems.ts';
import { clientLink, documentsTable } from '../documents/documents-table.ts';
import { actorWords } from '../journal/events-table.ts';
import { at, type View, type Visit } from '../page.ts';
import {
  badge,
  card,
  confirmation,
  facts,
  heading,
  notice,
  postForm,
  table,
  textField,
  time,
  type Column,
} from '../parts.ts';
import { readAll } from '../read-all.ts';
import { refusalNotice, statusOf } from '../refusals.ts';
import { uploadForm } from '../upload-form.ts';
import { CLIENT_DATA_WORDING } from '../client-data/wording.ts';
import { CLIENT_WORDING } from './wording.ts';

const LATEST_DOCUMENTS = 10;

const readAccounts = ({ call, params }: Visit): Promise<BoundAccount[]> =>
  readAll('accounts', (query) => call('listAccounts', { params, query }));

/** Anybody can take any name in Telegram, so the username and the id stand beside it. */
function accountWords({ name, username, account }: BoundAccount): Html {
  return html`${name}<small>${username && `@${username} · `}${account}</small>`;
}

function accountsCard(visit: Visit, { code }: Client, accounts: BoundAccount[]): Html {
  const words = CLIENT_WORDING[visit.language];
  const columns: Column<BoundAccount>[] = [
    [
      visit.words.account,
      (row) => [accountWords(row), row.blockedAt && badge('bad', words.blocked)],
    ],
    [
      words.invitedBy,
      (row) => row.invitedBy && actorWords(visit, row.invitedBy, row.invitedByName),
    ],
    [words.bound, (row) => time(visit, row.boundAt)],
  ];
  if (visit.may('unbindAccount')) {
    columns.push([
      '',
      ({ account, name }) =>
        html`<a href="${at`/clients/${code}/accounts/${account}/unbind`}" aria-label="${words.unbind}: ${name}">${words.unbind}</a>`,
    ]);
  }
  const invite = html`<button class="secondary">${words.invite}</button>`;
  return card(words.accounts, [
    table(accounts, columns, words.noAccounts),
    visit.may('inviteAccount') &&
      postForm(visit, at`/clients/${code}/invitations`, invite, html`class="below"`),
  ]);
}

/** The wrong client is the worst mistake, so the name is above the files and on the button. */
function sendCard(visit: Visit, { code, name }: Client): Html {
  const words = CLIENT_WORDING[visit.language];
  const sent = Number(visit.query.sent);
  return card(words.send, [
    sent > 0 && notice('good', words.sentCount(sent)),
    uploadForm(visit, {
      action: at`/clients/${code}/documents`,
      send: words.sendTo(name),
      before: html`<p class="recipient"><small>${words.recipient}</small><strong>${name}</strong> ${code}</p>`,
    }),
  ]);
}

function renameCard(visit: Visit, { code, name }: Client, refusal?: Problem): Html {
  const words = CLIENT_WORDING[visit.language];
  const value = visit.form.get('name') ?? name;
  const attributes = html`required maxlength="300"`;
  const fields = html`${textField({ label: words.name, name: 'name', value, attributes })}<button>${visit.words.save}</button>`;
  return html`<details class="card"${refusal && html` open`}><summary>${words.rename}</summary>
${refusalNotice(visit, refusal)}${postForm(visit, at`/clients/${code}/name`, fields, html`class="row"`)}</details>`;
}

export async function clientView(visit: Visit, renameRefusal?: Problem): Promise<View> {
  const { call, may, params } = visit;
  const words = CLIENT_WORDING[visit.language];
  const client = await call('getClient', { params });
  const { code, name } = client;
  const [accounts, { documents, next }] = await Promise.all([
    readAccounts(visit),
    call('listDocuments', { query: { client: code, limit: LATEST_DOCUMENTS } }),
  ]);
  const actions = [
    html`<a class="button secondary" href="${at`/board?client=${code}`}">${words.board}</a>`,
    html`<a class="button secondary" href="${at`/journal?client=${code}`}">${words.journal}</a>`,
    may('eraseClient') &&
      html`<a class="button secondary" href="${at`/clients/${code}/data`}">${CLIENT_DATA_WORDING[visit.language].title}</a>`,
  ];
  const latest = card(words.latest, [
    documentsTable(visit, documents, { ofOneClient: true }),
    next && html`<p><a href="${at`/documents?client=${code}`}">${words.allDocuments}</a></p>`,
  ]);
  return {
    title: name,
    status: statusOf(renameRefusal),
    assets: ['upload.js'],
    content: html`${heading(html`${name} <small>${visit.words.code}: ${code}</small>`, actions)}
${may('addDocument') && sendCard(visit, client)}
${accountsCard(visit, client, accounts)}
<div id="latest" data-after-upload>${latest}</div>
${may('renameClient') && renameCard(visit, client, renameRefusal)}`,
  };
}

export async function unbindView(visit: Visit): Promise<View> {
  const words = CLIENT_WORDING[visit.language];
  const { params } = visit;
  const { code, name } = await visit.call('getClient', { params });
  const accounts = await readAccounts(visit);
  const bound = accounts.find(({ account }) => String(account) === params.account);
  if (!bound) throw new Problem('unknown-account', 'The account is not bound to this client.');
  return confirmation(visit, {
    title: words.unbindTitle,
    content: html`${facts([
      [visit.words.account, accountWords(bound)],
      [visit.words.client, clientLink(code, name)],
    ])}<p>${words.unbindTerms}</p>`,
    yes: words.unbind,
    back: at`/clients/${code}`,
  });
}
