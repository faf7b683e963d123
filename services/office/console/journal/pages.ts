import { EVENT_WORDING } from '../../../domain/journal/event-wording.ts';
import { html } from '../../../platform/text/html.ts';
import { filterForm } from '../forms.ts';
import type { ConsolePage } from '../page.ts';
import { card, heading, PAGE_ROWS, pager, selectField, textField } from '../parts.ts';
import { subscriptionsLink } from '../subscriptions/subscription-page.ts';
import { eventsTable } from './events-table.ts';
import { JOURNAL_WORDING } from './wording.ts';

export const journalPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/journal',
    right: 'read',
    menu: (language) => JOURNAL_WORDING[language].title,
    async handle(visit) {
      const words = JOURNAL_WORDING[visit.language];
      const { client, type, after } = visit.query;
      const { events, next } = await visit.call('readJournal', {
        query: { client, type, after, scope: 'office', order: 'newest', limit: PAGE_ROWS },
      });
      const types = { '': words.anyEvent, ...EVENT_WORDING[visit.language] };
      const fields = html`${textField({ label: words.clientCode, name: 'client', value: client })}
${selectField({ label: words.event, name: 'type', value: type }, types)}
<button class="secondary">${visit.words.find}</button>`;
      return {
        title: words.title,
        content: html`${heading(words.title, subscriptionsLink(visit))}${card(null, [filterForm(visit, fields), eventsTable(visit, events), pager(visit, next)])}`,
      };
    },
  },
];
