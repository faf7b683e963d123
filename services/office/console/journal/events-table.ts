import { eventTitle, foldUndelivered } from '../../../domain/journal/event-title.ts';
import { eventParticulars } from '../../../domain/journal/particulars.ts';
import type { JournalEvent } from '../../../domain/journal/read-journal.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { at, type Reader } from '../page.ts';
import { table, time, type Column } from '../parts.ts';
import { JOURNAL_WORDING } from './wording.ts';

/** `staff:<id>`, `key:<id>` or `host`, as staff read it. */
export function actorWords({ language }: Reader, actor: string, name: string | null): string {
  const words = JOURNAL_WORDING[language];
  if (actor === 'host') return words.host;
  return actor.startsWith('key:') ? words.key(name ?? actor) : (name ?? actor);
}

/** What happened, with its particulars below. */
function eventWords({ language, formats, words }: Reader, event: JournalEvent): Html {
  const particulars = eventParticulars(event, language, {
    ...formats,
    role: (role) => words.roles[role],
  });
  return html`${eventTitle(event, language)}${particulars.length > 0 && html`<small>${particulars.join(' · ')}</small>`}`;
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
  {
    ofOneDocument = false,
    timeNote,
  }: { ofOneDocument?: boolean; timeNote?: (eventId: number) => string | undefined } = {},
): Html {
  const words = JOURNAL_WORDING[reader.language];
  const when = (event: JournalEvent): Html => {
    const note = timeNote?.(event.id);
    return html`${time(reader, event.at)}${note && html`<small>${note}</small>`}`;
  };
  const columns: Column<JournalEvent>[] = [
    [words.event, (event) => eventWords(reader, event)],
    [words.who, (event) => who(reader, event)],
    [reader.words.when, when],
  ];
  if (!ofOneDocument) columns.splice(1, 0, [words.about, about]);
  return table(
    ofOneDocument ? foldUndelivered(events) : events,
    columns,
    reader.words.nothingFound,
  );
}
