import { role } from '../../../domain/access/roles.ts';
import type { EventType } from '../../../domain/journal/events.ts';
import type { JournalEvent } from '../../../domain/journal/read-journal.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { at, type Reader } from '../page.ts';
import { table, time, type Column } from '../parts.ts';
import { EVENT_WORDING } from './event-wording.ts';
import { JOURNAL_WORDING } from './wording.ts';

/** `staff:<id>`, `key:<id>` or `host`, as staff read it. */
export function actorWords({ language }: Reader, actor: string, name: string | null): string {
  const words = JOURNAL_WORDING[language];
  if (actor === 'host') return words.host;
  return actor.startsWith('key:') ? words.key(name ?? actor) : (name ?? actor);
}

/** In an event's details, null stands for all. */
const isCount = (value: unknown): value is number | null =>
  value === null || typeof value === 'number';

/** What happened, with its particulars below. */
function eventWords({ language, formats, words }: Reader, event: JournalEvent): Html {
  const { reasons, until, nobody, clients, accounts } = JOURNAL_WORDING[language];
  const { type, reason, bytes, expiresAt, names } = event;
  const given = role.safeParse(event.role).data;
  const particulars = [
    names.subject,
    type === 'responsible-changed' && event.staffId === null && nobody,
    given && words.roles[given],
    isCount(event.clients) && clients(event.clients),
    type !== 'client-erased' && isCount(event.accounts) && accounts(event.accounts),
    reason && (reasons[`${type} ${reason}`] ?? reasons[reason] ?? reason),
    bytes !== null && formats.size(bytes),
    typeof expiresAt === 'string' && until(formats.time(new Date(expiresAt))),
  ].filter(Boolean);
  return html`${EVENT_WORDING[language][type as EventType] ?? type}${particulars.length > 0 && html`<small>${particulars.join(' · ')}</small>`}`;
}

/** A link's events name the account that it was issued to. Who held it, only the address can tell. */
function who(reader: Reader, event: JournalEvent): Html {
  const { actor, account, link, names, address, userAgent } = event;
  const words = JOURNAL_WORDING[reader.language];
  const named = link && address ? words.linkOf : words.account;
  const parties = [
    actor && actorWords(reader, actor, names.actor),
    account && named(names.account ?? String(account)),
  ].filter(Boolean);
  return html`${parties.join(' · ')}${address && html`<small title="${userAgent}">${address}</small>`}`;
}

function about({ client, document, names }: JournalEvent): Html {
  const clientLink = client && html`<a href="${at`/clients/${client}`}">${names.client}</a>`;
  return document && names.document
    ? html`<a href="${at`/documents/${document}`}">${names.document}</a><small>${names.client}</small>`
    : html`${clientLink}`;
}

export function eventsTable(
  reader: Reader,
  events: readonly JournalEvent[],
  { ofOneDocument = false } = {},
): Html {
  const words = JOURNAL_WORDING[reader.language];
  const columns: Column<JournalEvent>[] = [
    [words.event, (event) => eventWords(reader, event)],
    [words.who, (event) => who(reader, event)],
    [reader.words.when, (event) => time(reader, event.at)],
  ];
  if (!ofOneDocument) columns.splice(1, 0, [words.about, about]);
  return table(events, columns, reader.words.nothingFound);
}
