import { Html, html, type Content } from '../../../platform/text/html.ts';
import { at, type Visit } from '../page.ts';
import { card, notice } from '../parts.ts';
import { REQUESTS_WORDING } from '../requests/wording.ts';
import { filesTable } from './files-table.ts';
import { INCOMING_WORDING } from './wording.ts';

const COUNTED_FILES = 100;
const SHOWN_FILES = 10;

/** For the home page. */
export async function newFilesNotice({ call, language }: Visit): Promise<Content> {
  const { files, next } = await call('listIncoming', {
    query: { state: 'new', limit: COUNTED_FILES },
  });
  const words = INCOMING_WORDING[language];
  const link = html`<a href="${at`/incoming`}">${words.seeThem}</a>`;
  return (
    files.length > 0 &&
    notice('plain', html`${words.waiting(`${files.length}${next ? '+' : ''}`)} ${link}`)
  );
}

/** For a client's page. */
export async function clientFilesCard(visit: Visit, client: string): Promise<Html> {
  const words = INCOMING_WORDING[visit.language];
  const ofRequests = REQUESTS_WORDING[visit.language];
  const filter = { client, state: 'new' };
  const { files } = await visit.call('listIncoming', { query: { ...filter, limit: SHOWN_FILES } });
  return card(words.title, [
    filesTable(visit, files, { empty: words.noneNew, ofOneClient: true }),
    html`<div class="actions below">${[
      visit.may('askClients') &&
        html`<a class="button secondary" href="${at`/requests/new?client=${client}`}">${ofRequests.ask}</a>`,
      html`<a href="${at`/incoming?client=${client}&state=all`}">${words.all}</a>`,
      html`<a href="${at`/requests?client=${client}`}">${ofRequests.title}</a>`,
    ]}</div>`,
  ]);
}
