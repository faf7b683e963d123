import { CsvError, type CsvFault } from '../../platform/tables/faults.ts';
import { readTable, type TableRow } from '../../platform/tables/read-table.ts';
import { displayName } from '../plain-name.ts';
import { codeHeadings, codeReader, foldCode, type CodedFile } from './code-column.ts';
import { CELL_READERS, isBlank } from './contact-cells.ts';
import { contactWords } from './contact-changes.ts';
import type { Contact } from './contacts.ts';
import { detailColumns, type DetailColumn } from './import-columns.ts';
import { nameForm } from './name-form.ts';
import { addSkip, MAX_FILE_CONTACTS, type Skip } from './skipped-values.ts';
import { asText, ERROR_CELL, MADE_A_DATE, MADE_A_NUMBER } from './spreadsheet-damage.ts';

const NAME_HEADINGS = [
  ['name', 'наименование', 'название', 'client name', 'company name', 'customer name'],
  ['наименование клиента', 'наименование контрагента', 'наименование организации'],
  ['краткое наименование', 'сокращенное наименование', 'наименование в программе'],
  ['полное наименование', 'название организации', 'название компании', 'full name'],
  ['client', 'customer', 'company', 'клиент', 'контрагент', 'организация', 'компания'],
  ['ФИО', 'имя'],
];

/** All that a file says of one client. `row` is the first of its rows. */
export interface ClientInFile {
  row: number;
  code: string;
  name: string;
  contacts: (Contact & { row: number })[];
  /** The cells that name its responsible member. */
  members: { row: number; value: string }[];
  skips: Skip[];
}

export interface ClientFile {
  rows: ClientInFile[];
  totalsRows: number[];
  ignoredColumns: string[];
  ignoredSheets: string[];
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** A contact has one phone and one e-mail, so a person with more of them is listed again. */
function takeDetails(
  client: ClientInFile,
  { row, cells }: { row: number; cells: readonly string[] },
  columns: Map<number, DetailColumn>,
  room: { contacts: number },
): void {
  const persons = new Map<number, Record<keyof Contact, string[]>>();
  const members = new Map<string, string>();
  for (const [place, cell] of cells.entries()) {
    const column = columns.get(place);
    if (!column || isBlank(cell)) continue;
    if (column.field === 'responsible') {
      // Two names are enough to show that the row names no one member.
      if (members.size < 2) members.set(nameForm(cell), cell);
      continue;
    }
    const person = persons.get(column.person) ?? { name: [], phone: [], email: [] };
    persons.set(column.person, person);
    for (const { value, reason } of CELL_READERS[column.field](asText(cell))) {
      if (reason) addSkip(client.skips, { row, value, reason });
      else person[column.field].push(value);
    }
  }
  for (const value of members.values()) client.members.push({ row, value });
  for (const { name, phone, email } of persons.values()) {
    for (let at = 0; at < Math.max(name.length, phone.length, email.length); at++) {
      const contact = {
        row,
        name: name[0] ?? null,
        phone: phone[at] ?? null,
        email: email[at] ?? null,
      };
      if (room.contacts-- > 0) client.contacts.push(contact);
      else addSkip(client.skips, { row, value: contactWords(contact), reason: 'file-full' });
    }
  }
}

function readName({ row, words }: TableRow): string | CsvFault {
  // A name may begin with an apostrophe of its own.
  const value = oneLine(words.startsWith('=') ? asText(words) : words);
  if (ERROR_CELL.test(value)) return { kind: 'error-cell', row, value };
  // 0 is what a lookup gives for an empty cell.
  if (value === '0' || MADE_A_NUMBER.test(value) || MADE_A_DATE.test(value)) {
    return { kind: 'number-name', row, value };
  }
  return displayName.safeParse(value).data ?? { kind: 'bad-name', row };
}

/** Throws `CsvError` for a code or a name at fault. No other cell can refuse the file. */
export async function readClients(
  file: CodedFile,
  knownCodes: ReadonlySet<string> = new Set(),
): Promise<ClientFile> {
  const wanted = { code: codeHeadings(file, ['id']), words: NAME_HEADINGS };
  const table = await readTable(file, wanted);
  const { rows, totalsRows, ignoredSheets, faults, otherColumns } = table;
  const readCode = codeReader(table, knownCodes);
  const columns = detailColumns(otherColumns);
  const room = { contacts: MAX_FILE_CONTACTS };
  const byCode = new Map<string, ClientInFile>();
  for (const line of rows) {
    const { row } = line;
    const [code, name] = [readCode(line), readName(line)];
    if (typeof code !== 'string') faults.push(code);
    else if (typeof name !== 'string') faults.push(name);
    else {
      const fresh: ClientInFile = { row, code, name, contacts: [], members: [], skips: [] };
      const client = byCode.get(foldCode(code)) ?? fresh;
      byCode.set(foldCode(code), client);
      if (client.name === name) takeDetails(client, line, columns, room);
      else faults.push({ kind: 'repeated-code', row, value: code, other: client.row });
    }
  }
  if (faults.length > 0) throw new CsvError(faults);
  const ignored = otherColumns.filter(({ place }) => !columns.has(place));
  const ignoredColumns = ignored.map(({ heading }) => oneLine(heading));
  return { rows: [...byCode.values()], totalsRows, ignoredColumns, ignoredSheets };
}
