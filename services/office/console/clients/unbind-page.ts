import { html } from '../../../platform/text/html.ts';
import { Problem } from '../../problems.ts';
import { clientLink } from '../documents/documents-table.ts';
import { at, type View, type Visit } from '../page.ts';
import { confirmation, facts } from '../parts.ts';
import { accountLabel, readAccounts } from './accounts.ts';
import { CLIENT_WORDING } from './wording.ts';

export async function unbindView(visit: Visit): Promise<View> {
  const words = CLIENT_WORDING[visit.language];
  const { params } = visit;
  const { code, name } = await visit.call('getClient', { params });
  const accounts = await readAccounts(visit, code);
  const bound = accounts.find(({ account }) => String(account) === params.account);
  if (!bound) throw new Problem('unknown-account', 'The account is not bound to this client.');
  return confirmation(visit, {
    title: words.unbindTitle,
    content: html`${facts([
      [visit.words.account, accountLabel(visit, bound)],
      [visit.words.client, clientLink(code, name)],
    ])}<p>${words.unbindTerms}</p><p>${words.unbindInvitations}</p>`,
    yes: words.unbind,
    back: at`/clients/${code}`,
  });
}
