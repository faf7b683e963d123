import { readInbox } from '../../domain/documents/inbox.ts';
import { INBOX_PATH } from '../../domain/web-inbox/paths.ts';
import { html } from '../../platform/text/html.ts';
import type { Route } from '../route.ts';
import { WORDING } from '../wording.ts';

export const DOCUMENT_ROUTES: Route[] = [
  {
    method: 'GET',
    path: INBOX_PATH,
    for: 'signed-in',
    async answer({ database, session, words }) {
      const { entries } = await readInbox(database, { accountId: session.account.id });
      const title = words(WORDING).myDocuments;
      const items = entries.map(({ name }) => html`<li>${name}</li>`);
      return { title, content: html`<h1>${title}</h1><ul>${items}</ul>` };
    },
  },
];
