import {
  isOwed,
  readAccountRequests,
  type AccountItem,
} from '../../domain/requests/account-requests.ts';
import { itemStateWords, REQUEST_WORDING } from '../../domain/requests/item-wording.ts';
import { NOTHING_PATH, SEND_PATH } from '../../domain/web-inbox/paths.ts';
import { Html, html } from '../../platform/text/html.ts';
import { withQuery } from '../addresses.ts';
import { sessionForm } from '../layout.ts';
import type { SignedInVisit } from '../route.ts';
import { FILE_WORDING } from './wording.ts';

function itemRow(visit: SignedInVisit, item: AccountItem): Html {
  const { id, name, state, reason, isNothing } = item;
  const [words, ofRequests] = [visit.words(FILE_WORDING), visit.words(REQUEST_WORDING)];
  const described = html`aria-describedby="item-${id}"`;
  const nothing = (says: boolean): Html =>
    sessionForm(
      visit.session,
      NOTHING_PATH,
      { item: id, nothing: String(says), back: visit.path },
      html`<button class="link" ${described}>${says ? ofRequests.nothing : ofRequests.unsay}</button>`,
    );
  const send = html`<a href="${withQuery(SEND_PATH, { item: id })}" ${described}>${isOwed(item) ? words.answer : words.more}</a>`;
  const steps = isOwed(item)
    ? [send, nothing(true)]
    : state === 'answered' && (isNothing ? nothing(false) : send);
  return html`<li class="entry"><b id="item-${id}">${name}</b> <small${!isOwed(item) && html` class="done"`}>${itemStateWords(item, visit.language)}</small>
${state === 'returned' && html`<p class="note">${reason}</p>`}<div class="steps">${steps}</div></li>\n`;
}

/** What the office has asked this account's clients for. */
export async function requestCards(visit: SignedInVisit): Promise<Html[]> {
  const { database, session, formats } = visit;
  const requests = await readAccountRequests(database, session.account.id);
  return requests.map(({ title, note, dueOn, clientName, items }) => {
    const about = [
      visit.words(FILE_WORDING).requests,
      session.account.clientNames.length > 1 && clientName,
    ];
    return html`<section class="card"><h2>${title}</h2>
<p class="soft">${about.filter(Boolean).join(' · ')}. ${visit.words(REQUEST_WORDING).due(formats.calendarDate(dueOn))}</p>
${note && html`<p class="note">${note}</p>`}
<ul>${items.map((item) => itemRow(visit, item))}</ul></section>\n`;
  });
}
