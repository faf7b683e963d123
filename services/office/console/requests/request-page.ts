import type { ItemRecord } from '../../../domain/requests/request-records.ts';
import { MAX_NOTE_LENGTH } from '../../../domain/sendings/sending-words.ts';
import { html, Html, type Content } from '../../../platform/text/html.ts';
import { contactLines } from '../board/calls-page.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { clientLink } from '../documents/documents-table.ts';
import { followUpCard } from '../follow-up/follow-up-card.ts';
import { followUpReport } from '../follow-up/report.ts';
import { FOLLOW_UP_WORDING } from '../follow-up/wording.ts';
import { postForm } from '../forms.ts';
import { allButtons, filesTable } from '../incoming/files-table.ts';
import { INCOMING_WORDING } from '../incoming/wording.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, facts, fold, heading, PAGE_ROWS, pager, table, time } from '../parts.ts';
import { shownWords } from '../sendings/words-fields.ts';
import { itemBadge } from './item-badge.ts';
import { REQUESTS_WORDING } from './wording.ts';

function verdicts(visit: Visit, { id, name, state }: ItemRecord): Content {
  if (!visit.may('acceptItem') || state === 'cancelled') return undefined;
  const words = REQUESTS_WORDING[visit.language];
  const reason = html`<label class="field"><span>${words.reason}</span><textarea name="reason" rows="2" required maxlength="${MAX_NOTE_LENGTH}"></textarea></label><button class="secondary">${words.sendBack}</button>`;
  const accept = html`<button${state !== 'answered' && html` class="secondary"`} aria-label="${words.accept}: ${name}">${words.accept}</button>`;
  return [
    state !== 'accepted' && postForm(visit, at`/request-items/${id}/accept`, accept),
    (state === 'answered' || state === 'accepted') &&
      fold(words.return, postForm(visit, at`/request-items/${id}/return`, reason)),
  ];
}

function itemsTable(visit: Visit, items: readonly ItemRecord[]): Html {
  const words = REQUESTS_WORDING[visit.language];
  const answer = ({ state, nothing, files, reason }: ItemRecord): Html =>
    html`${itemBadge(visit, state)}<small>${files > 0 ? words.files(files) : nothing && words.nothing}</small>${state === 'returned' && shownWords({ note: reason })}`;
  return table(
    items,
    [
      [words.item, ({ name }) => name],
      [words.answer, answer],
      ['', (item) => verdicts(visit, item)],
    ],
    '',
  );
}

export async function requestView(visit: Visit): Promise<View> {
  const { call, may, params, query, language, formats } = visit;
  const words = REQUESTS_WORDING[language];
  const {
    id,
    round,
    title,
    note,
    due,
    createdAt,
    items,
    client: code,
  } = await call('getRequest', { params });
  const [client, { files, next }, followUp] = await Promise.all([
    call('getClient', { params: { code } }),
    call('listIncoming', { query: { request: id, after: query.after, limit: PAGE_ROWS } }),
    followUpCard(visit, code),
  ]);
  const particulars: Parameters<typeof facts>[0] = [
    [visit.words.client, clientLink(code, client.name)],
    [words.askedAt, time(visit, createdAt)],
    [words.due, formats.calendarDate(due)],
  ];
  if (client.contacts.length > 0)
    particulars.splice(1, 0, [CLIENT_WORDING[language].contacts, contactLines(client)]);
  const isOwed = items.some(({ state }) => state === 'asked' || state === 'returned');
  const remind = html`<button>${FOLLOW_UP_WORDING[language].remind}</button>`;
  const actions = [
    isOwed && may('remindOfRequest') && postForm(visit, at`/requests/${id}/reminder`, remind),
    isOwed &&
      may('cancelRequest') &&
      html`<a class="button secondary" href="${at`/requests/${id}/cancel`}">${words.cancel}</a>`,
    html`<a href="${at`/requests?round=${round}`}">${words.round}</a>`,
  ];
  return {
    title: `${title} · ${client.name}`,
    content: html`${heading(title)}
${followUpReport(visit)}
${card(null, [note && shownWords({ note }), facts(particulars), html`<div class="actions">${actions}</div>`])}
${card(words.items, itemsTable(visit, items))}
${card(words.received, [
  filesTable(visit, files, { empty: INCOMING_WORDING[language].none, ofOneClient: true }),
  allButtons(visit, files, { request: id, client: code }),
  pager(visit, next),
])}
${followUp}`,
  };
}
