import { z } from 'zod';
import { readCsvSheet } from './csv-records.ts';
import { refuse, type CsvFault } from './faults.ts';
import { findPlace, type Columns } from './header.ts';
import { MAX_ROWS, type Sheet, type SheetRecord } from './records.ts';
import { judgeTotals, type CodedRow } from './totals.ts';

export const MAX_CSV_BYTES = 4 * 1024 * 1024;

export const ENCODINGS = [
  'utf-8',
  'windows-1251',
  'utf-16le',
  'utf-16be',
  'ibm866',
  'koi8-r',
  'windows-1252',
] as const;
export const csvEncoding = z
  .enum(ENCODINGS)
  .default('utf-8')
  .describe('A CSV file’s. It is never guessed. Excel’s “Unicode text” is utf-16le.');

/** CSV or .xlsx. Its first bytes say which. */
export interface CsvFile {
  bytes: Uint8Array;
  encoding: (typeof ENCODINGS)[number];
}

export const totalsRows = z
  .array(z.int())
  .describe('The rows of the file that were passed over as totals.');

export interface CsvColumn {
  /** Its index among a row's `cells`. */
  place: number;
  heading: string;
}

export interface TableRow extends CodedRow {
  row: number;
  cells: readonly string[];
  /** Whether a workbook holds the code as text, which a spreadsheet leaves as it was typed. */
  isTextCode: boolean;
}

export interface Table {
  rows: TableRow[];
  header: SheetRecord;
  codeHeading: string;
  /** The headed columns beside the wanted ones. Nothing in them is checked. */
  otherColumns: CsvColumn[];
  totalsRows: number[];
  ignoredSheets: string[];
  /** Rows that could not be split into cells. The caller adds its own, and throws them all. */
  faults: CsvFault[];
}

/** By how they begin. Banks and 1C save HTML and XML under the name .xls. */
const OTHER_FORMATS = {
  '.xls': /^\xd0\xcf.\xe0\xa1\xb1/,
  'HTML/XML': /^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)/i,
  PDF: /^%PDF-/,
  '.mxl': /^MOXCEL/,
};
/** A workbook with a password is kept in the container of .xls, under this name. */
const ENCRYPTED = Buffer.from('EncryptedPackage', 'utf16le');

async function readSheet(file: CsvFile, columns: Columns): Promise<Sheet> {
  if (file.bytes.length > MAX_CSV_BYTES) {
    refuse({ kind: 'too-large', value: String(MAX_CSV_BYTES / 2 ** 20) });
  }
  const bytes = Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length);
  const start = bytes.toString('latin1', 0, 100);
  if (start.startsWith('PK\x03\x04')) {
    const { readWorkbookSheet } = await import('./xlsx/workbook.ts');
    return readWorkbookSheet(bytes, columns);
  }
  const [format] = Object.entries(OTHER_FORMATS).find(([, mark]) => mark.test(start)) ?? [];
  if (format && bytes.includes(ENCRYPTED)) refuse({ kind: 'password' });
  if (format) refuse({ kind: 'other-format', value: format });
  return readCsvSheet(bytes, file.encoding, columns);
}

/** The one reader of lists: the wanted columns, as text, of a table as spreadsheets save it. */
export async function readTable(file: CsvFile, columns: Columns): Promise<Table> {
  const { header, records, faults, delimiter, ignoredSheets = [] } = await readSheet(file, columns);
  if (records.length > MAX_ROWS) refuse({ kind: 'too-many-rows', value: String(MAX_ROWS) });
  const [codeAt, wordsAt] = [findPlace(header, columns.code)!, findPlace(header, columns.words)!];
  const [rows, totalsRows]: [TableRow[], number[]] = [[], []];
  for (const { row, cells, notText } of records) {
    const [code, words] = [cells[codeAt] ?? '', cells[wordsAt] ?? ''];
    if (code === header.cells[codeAt] && words === header.cells[wordsAt]) continue;
    const verdict = judgeTotals(cells.find(Boolean)!, { code, words });
    if (verdict === 'totals') {
      totalsRows.push(row);
    } else if (verdict === 'unsure' && rows.length > 0) {
      faults.push({ kind: 'maybe-totals', row });
    } else if (delimiter && cells.slice(header.cells.length).some(Boolean)) {
      faults.push({ kind: 'extra-cells', row });
    } else if (delimiter && [code, words].some((v) => /[\r\n]/.test(v) && v.includes(delimiter))) {
      // An open quote that a later row happened to close has swallowed the rows between.
      faults.push({ kind: 'malformed', row });
    } else {
      rows.push({ row, cells, code, words, isTextCode: notText?.includes(codeAt) === false });
    }
  }
  if (rows.length + faults.length === 0) refuse({ kind: 'no-rows' });
  const otherColumns = header.cells
    .map((heading, place) => ({ place, heading }))
    .filter(({ place, heading }) => heading !== '' && place !== codeAt && place !== wordsAt);
  const codeHeading = header.cells[codeAt]!;
  return { rows, header, codeHeading, otherColumns, totalsRows, ignoredSheets, faults };
}
