import type { BoundAccount } from '../../../domain/directory/client-accounts.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { invitationsTable } from '../invitations/invitations-table.ts';
import { INVITATION_WORDING } from '../invitations/wording.ts';
import { actorWords } from '../journal/events-table.ts';
import { at, type Visit } from '../page.ts';
import { badge, card, table, textField, time, type Column } from '../parts.ts';
import { readAll } from '../read-all.ts';
import { secretForm } from '../secrets/secret-form.ts';
import { accountWords, invitedAsWords } from './accounts.ts';
import { CLIENT_WORDING } from './wording.ts';

export function accountsCard(visit: Visit, code: string, accounts: BoundAccount[]): Html {
  const words = CLIENT_WORDING[visit.language];
  const columns: Column<BoundAccount>[] = [
    [
      visit.words.account,
      (row) => [
        accountWords(visit, row),
        row.blockedAt && badge('bad', row.email ? words.addressRefused : words.blocked),
      ],
    ],
    [words.invitedAs, (row) => invitedAsWords(visit, row)],
    [
      words.invitedBy,
      (row) => row.invitedBy && actorWords(visit, row.invitedBy, row.invitedByName),
    ],
    [words.bound, (row) => time(visit, row.boundAt)],
  ];
  if (visit.may('unbindAccount')) {
    columns.push([
      '',
      ({ account, name, email }) =>
        html`<a class="whole" href="${at`/clients/${code}/accounts/${account}/unbind`}" aria-label="${words.unbind}: ${name ?? email ?? account}">${words.unbind}</a>`,
    ]);
  }
  return card(words.accounts, table(accounts, columns, words.noAccounts));
}

function inviteForm(visit: Visit, code: string): Html {
  const words = CLIENT_WORDING[visit.language];
  const field = (label: string, name: string, attributes: Html): Html =>
    textField({ label, name, attributes });
  const fields = [
    field(words.invitee, 'invitee', html`maxlength="300"`),
    field(words.inviteePhone, 'inviteePhone', html`type="tel" maxlength="100"`),
    visit.hasMail &&
      field(
        words.inviteeEmail,
        'inviteeEmail',
        html`inputmode="email" autocapitalize="off" maxlength="400"`,
      ),
    html`<button class="secondary">${words.invite}</button>`,
  ];
  return html`<div class="below">${secretForm(visit, at`/clients/${code}/invitations`, fields, html`class="row"`)}<small>${words.inviteHint} ${visit.hasMail && words.inviteEmailHint}</small></div>`;
}

export async function invitationsCard(visit: Visit, code: string): Promise<Html> {
  const invitations = await readAll('invitations', (query) =>
    visit.call('listClientInvitations', { params: { code }, query: { ...query, expired: 'true' } }),
  );
  return card(INVITATION_WORDING[visit.language].title, [
    invitationsTable(visit, invitations, { ofOneClient: true }),
    visit.may('inviteAccount') && inviteForm(visit, code),
  ]);
}
