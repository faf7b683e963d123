import type { ImportedClient } from '../domain/directory/compare-clients.ts';
import { changedContacts, contactWords } from '../domain/directory/contact-changes.ts';
import type { Contact } from '../domain/directory/contacts.ts';
import type { ClientImport, ImportChoices } from '../domain/directory/import-clients.ts';
import { totalsWords } from './csv-options.ts';

const listWords = (contacts: Contact[]): string => contacts.map(contactWords).join('; ') || 'none';

const newWords = ({ code, name, contacts, responsible }: ImportedClient): string[] => [
  `  ${code} ${name}`,
  ...(responsible ? [`    responsible: ${responsible.name}`] : []),
  ...(contacts ? [`    contacts: ${listWords(contacts)}`] : []),
];

function changeWords({ row, code, changes = {}, ...client }: ImportedClient): string[] {
  const { name, responsible } = changes;
  const contacts = changes.contacts && changedContacts(changes.contacts);
  return [
    `  row ${row}: ${code} ${client.knownAs ?? client.name}`,
    name && `    name: ${name.old} → ${name.new}`,
    responsible &&
      `    responsible: ${responsible.old?.name ?? 'nobody'} → ${responsible.new.name}`,
    contacts && `    contacts: ${listWords(contacts.old)} → ${listWords(contacts.new)}`,
  ].filter((line) => line !== undefined);
}

const section = (title: string, count: number, lines: string[]): string[] =>
  count > 0 ? [`${title}: ${count}`, ...lines] : [];

export function importWords(
  { clients, totalsRows, ignoredColumns, ignoredSheets }: ClientImport,
  { dryRun, update }: ImportChoices,
): string[] {
  const having = (wanted: ImportedClient['outcome']): ImportedClient[] =>
    clients.filter(({ outcome, changes }) => outcome === wanted && !(update && changes));
  const [added, known, otherNames] = [having('added'), having('known'), having('other-name')];
  const changed = clients.filter(({ changes }) => changes);
  const updated = dryRun ? 'Would update' : 'Updated';
  const skipped = clients.flatMap(({ code, skipped = [] }) =>
    skipped.map(({ row, value, detail }) => `  row ${row}: ${code}, “${value}”. ${detail}`),
  );
  return [
    `${dryRun ? 'Would add' : 'Added'}: ${added.length}`,
    ...(dryRun ? added.flatMap(newWords) : []),
    `Known already: ${known.length}`,
    ...section(
      'Known by another name, and not renamed',
      otherNames.length,
      otherNames.map(
        ({ row, code, name, knownAs }) => `  row ${row}: ${code} is ${knownAs}, not ${name}`,
      ),
    ),
    ...section(
      update ? updated : 'Would change with --update',
      changed.length,
      changed.flatMap(changeWords),
    ),
    ...section('Not taken', skipped.length, skipped),
    ...(ignoredColumns.length > 0 ? [`Columns not read: ${ignoredColumns.join(', ')}`] : []),
    ...(ignoredSheets.length > 0 ? [`Sheets not read: ${ignoredSheets.join(', ')}`] : []),
    ...totalsWords(totalsRows),
  ];
}
