import type { BoundAccount } from '../../../domain/directory/client-accounts.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { Reader, Visit } from '../page.ts';
import { readAll } from '../read-all.ts';
import { CLIENT_WORDING } from './wording.ts';

export const readAccounts = ({ call }: Visit, code: string): Promise<BoundAccount[]> =>
  readAll('accounts', (query) => call('listAccounts', { params: { code }, query }));

/** Anybody can take any name in Telegram, so the username and the id stand beside it. */
export function accountWords({ name, username, account }: BoundAccount): Html {
  return html`${name}<small>${username && `@${username} · `}${account}</small>`;
}

/** What the office knows of an account, as against what its owner says. */
export function invitedAsWords({ language }: Reader, { invitedAs, phone }: BoundAccount): Content {
  return [invitedAs, phone && html`<small>${CLIENT_WORDING[language].proved(phone)}</small>`];
}

/** For a list to choose from: the office's name for the account leads. */
export function accountLabel(bound: BoundAccount): Html {
  const { invitedAs, name, username, phone, account } = bound;
  const rest = [invitedAs && name, username && `@${username}`, phone, account].filter(Boolean);
  return html`<b>${invitedAs ?? name ?? account}</b><small>${rest.join(' · ')}</small>`;
}
