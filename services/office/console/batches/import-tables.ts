import type { ImportedClient } from '../../../domain/directory/compare-clients.ts';
import { changedContacts, contactWords } from '../../../domain/directory/contact-changes.ts';
import type { Contact } from '../../../domain/directory/contacts.ts';
import { SKIP_WORDING } from '../../../domain/directory/skipped-values.ts';
import { revealHidden } from '../../../platform/text/hidden-characters.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { Visit } from '../page.ts';
import { table, type Column } from '../parts.ts';
import { IMPORT_WORDING } from './import-wording.ts';

function group<Row>(title: string, rows: Row[], columns: Column<Row>[], isOpen = true): Content {
  return (
    rows.length > 0 &&
    html`<details class="card"${isOpen && html` open`}><summary>${title}: ${rows.length}</summary>${table(rows, columns, '')}</details>`
  );
}

const contactLines = (contacts: Contact[]): Html[] =>
  contacts.map((contact) => html`<div>${contactWords(contact)}</div>`);

function skippedTable(visit: Visit, clients: ImportedClient[]): Content {
  const words = IMPORT_WORDING[visit.language];
  const rows = clients.flatMap(({ code, skipped = [] }) =>
    skipped.map((each) => ({ code, ...each })),
  );
  return group(words.groups.skipped, rows, [
    [visit.words.code, ({ code }) => code],
    [words.value, ({ value }) => revealHidden(value)],
    [words.why, ({ reason }) => SKIP_WORDING[visit.language][reason]],
    [words.row, ({ row }) => row],
  ]);
}

function differing(change: Record<'old' | 'new', Contact[]>, which: 'old' | 'new'): Content {
  const contacts = changedContacts(change)[which];
  return contacts.length > 0 ? contactLines(contacts) : '—';
}

function changesTable(visit: Visit, clients: ImportedClient[], title: string): Content {
  const words = IMPORT_WORDING[visit.language];
  const side = (which: 'old' | 'new'): Column<ImportedClient> => [
    words[which],
    ({ changes: { name, responsible, contacts } = {} }) => [
      name && html`<small>${words.name}</small>${name[which]}`,
      responsible && html`<small>${words.responsible}</small>${responsible[which]?.name ?? '—'}`,
      contacts && [html`<small>${words.contacts}</small>`, differing(contacts, which)],
    ],
  ];
  return group(title, clients, [
    [visit.words.code, ({ code, name, knownAs }) => html`${code}<small>${knownAs ?? name}</small>`],
    side('old'),
    side('new'),
    [words.row, ({ row }) => row],
  ]);
}

/** What needs a look comes first. `isUpdated` says that the changes have been applied. */
export function importTables(visit: Visit, clients: ImportedClient[], isUpdated: boolean): Content {
  const words = IMPORT_WORDING[visit.language];
  const {
    added = [],
    changed = [],
    known = [],
  } = Object.groupBy(clients, ({ outcome, changes }) => {
    if (outcome === 'added') return 'added';
    return changes ? 'changed' : 'known';
  });
  const columns = (details: Column<ImportedClient>[]): Column<ImportedClient>[] => [
    [visit.words.code, ({ code }) => code],
    [words.name, ({ name, knownAs }) => knownAs ?? name],
    ...details,
    [words.row, ({ row }) => row],
  ];
  const details: Column<ImportedClient>[] = [];
  if (added.some(({ responsible }) => responsible)) {
    details.push([words.responsible, ({ responsible }) => responsible?.name]);
  }
  if (added.some(({ contacts }) => contacts)) {
    details.push([words.contacts, ({ contacts = [] }) => contactLines(contacts)]);
  }
  return [
    skippedTable(visit, clients),
    changesTable(visit, changed, words.groups[isUpdated ? 'updated' : 'differing']),
    group(words.groups.added, added, columns(details)),
    group(words.groups.known, known, columns([]), false),
  ];
}
