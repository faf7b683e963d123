import { accountHandle } from '../../../domain/directory/account-handle.ts';
import type { AccountIdentity } from '../../../domain/directory/account-identity.ts';
import type { BoundAccount } from '../../../domain/directory/client-accounts.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { Reader, Visit } from '../page.ts';
import { readAll } from '../read-all.ts';
import { CLIENT_WORDING } from './wording.ts';

export const readAccounts = ({ call }: Visit, code: string): Promise<BoundAccount[]> =>
  readAll('accounts', (query) => call('listAccounts', { params: { code }, query }));

export function accountWords({ language }: Reader, account: AccountIdentity): Html {
  return html`${account.name}<small>${accountHandle(account, language)}</small>`;
}

/** What the office knows of an account, as against what its owner says. */
export function invitedAsWords({ language }: Reader, { invitedAs, phone }: BoundAccount): Content {
  return [invitedAs, phone && html`<small>${CLIENT_WORDING[language].proved(phone)}</small>`];
}

/** For a list to choose from: the office's name for the account leads. */
export function accountLabel({ language }: Reader, bound: BoundAccount): Html {
  const { invitedAs, name, phone } = bound;
  const handle = accountHandle(bound, language);
  const rest = [invitedAs && invitedAs !== name && name, phone, handle].filter(Boolean);
  return html`<b>${invitedAs ?? name ?? handle}</b><small>${rest.join(' · ')}</small>`;
}
