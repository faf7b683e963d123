import { ITEM_STATES } from '../../../domain/requests/items.ts';
import type { RequestRecord } from '../../../domain/requests/request-records.ts';
import { html, type Content } from '../../../platform/text/html.ts';
import { clientLink } from '../documents/documents-table.ts';
import { filterForm } from '../forms.ts';
import { whoseField } from '../incoming/whose-field.ts';
import { at, type View, type Visit } from '../page.ts';
import {
  card,
  heading,
  hidden,
  notice,
  PAGE_ROWS,
  pager,
  selectField,
  table,
  textField,
} from '../parts.ts';
import { itemBadge } from './item-badge.ts';
import { REQUESTS_WORDING } from './wording.ts';

function progress(visit: Visit, { items }: RequestRecord): Content {
  const groups = Map.groupBy(items, ({ state }) => state);
  return ITEM_STATES.map(
    (state) => groups.has(state) && html`${itemBadge(visit, state, groups.get(state)!.length)} `,
  );
}

function report({ query, language }: Visit): Content {
  const words = REQUESTS_WORDING[language];
  const [asked, repeated] = [Number(query.sent), Number(query.repeated)];
  return (
    asked >= 0 &&
    notice(asked > 0 ? 'good' : 'warn', [
      words.asked(asked),
      repeated > 0 && ` ${words.repeated(repeated)}`,
    ])
  );
}

export async function requestsView(visit: Visit): Promise<View> {
  const { call, may, query, language, formats } = visit;
  const words = REQUESTS_WORDING[language];
  const { client, round, state, responsible, after } = query;
  const { requests, next } = await call('listRequests', {
    query: { client, round, state, responsible, after, limit: PAGE_ROWS },
  });
  const filters = filterForm(visit, [
    round && hidden('round', round),
    selectField({ label: visit.words.show, name: 'state', value: state }, words.states),
    whoseField(visit),
    textField({ label: visit.words.code, name: 'client', value: client }),
    html`<button class="secondary">${visit.words.show}</button>`,
  ]);
  const rows = table(
    requests,
    [
      [
        words.request,
        ({ id, title, due }) =>
          html`<a href="${at`/requests/${id}`}">${title}</a><small>${words.dueOn(formats.calendarDate(due))}</small>`,
      ],
      [visit.words.client, (row) => clientLink(row.client, row.clientName)],
      [words.answer, (row) => progress(visit, row)],
    ],
    words.none,
  );
  const actions = may('askClients') && [
    html`<a class="button" href="${at`/requests/new`}">${words.ask}</a>`,
    round &&
      requests.length > 0 &&
      html`<a class="button secondary" href="${at`/request-rounds/${round}/cancel`}">${words.cancelRound}</a>`,
  ];
  return {
    title: words.title,
    content: html`${heading(words.title, actions)}
${report(visit)}
${card(null, [filters, rows, pager(visit, next)])}`,
  };
}
