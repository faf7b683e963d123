import { CsvError as ParseError, parse } from 'csv-parse/sync';
import { z } from 'zod';
import { CsvError, type CsvFault } from './csv-faults.ts';
import { judgeTotals, type CodedRow } from './csv-totals.ts';

export const MAX_CSV_BYTES = 4 * 1024 * 1024;
export const MAX_CSV_ROWS = 20_000;
const MAX_RECORD_CHARACTERS = 64 * 1024;
const HEADER_WITHIN_ROWS = 50;
const DELIMITERS = [';', ',', '\t', '|'];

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
  .describe('It is never guessed. Excel’s “Unicode text” is utf-16le.');

export interface CsvFile {
  bytes: Uint8Array;
  encoding: (typeof ENCODINGS)[number];
}

/**
 * The headings that a column may have, in ranks. A later rank serves only if no heading of an
 * earlier one is there, and two of one rank are refused, for either could be meant.
 */
export type Headings = readonly (readonly string[])[];

export const totalsRows = z
  .array(z.int())
  .describe('The rows of the CSV file that were passed over as totals.');

export interface CsvColumn {
  /** Its index among a row's `cells`. */
  place: number;
  heading: string;
}

export interface CsvTable {
  rows: ({ row: number; cells: readonly string[] } & CodedRow)[];
  /** The headed columns beside the wanted ones. Nothing in them is checked. */
  otherColumns: CsvColumn[];
  totalsRows: number[];
  /** Rows that could not be split into cells. The caller adds its own, and throws them all. */
  faults: CsvFault[];
}

const headingForm = (text: string): string =>
  text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function refuse(fault: CsvFault): never {
  throw new CsvError([fault]);
}

function decode({ bytes, encoding }: CsvFile): string {
  if (bytes.length > MAX_CSV_BYTES) {
    refuse({ kind: 'too-large', value: String(MAX_CSV_BYTES / 2 ** 20) });
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    refuse({ kind: 'undecodable', value: encoding });
  }
}

/** The records before any fault, and the fault. Empty ones are kept, so that rows keep their numbers. */
function split(text: string, delimiter: string, to: number): [string[][], CsvFault?] {
  const records: string[][] = [];
  try {
    parse(text, {
      delimiter,
      to,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      // 1C writes ООО "Ромашка" as it stands.
      relax_quotes: true,
      ltrim: true,
      max_record_size: MAX_RECORD_CHARACTERS,
      // Fixed-width exports pad with NULs.
      on_record: (record) =>
        void records.push(record.map((cell) => cell.replaceAll('\0', '').trim())),
    });
    return [records];
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return [records, { kind: 'malformed', row: records.length + 1 }];
  }
}

function candidates(header: string[], ranks: Headings): number[] {
  const forms = header.map(headingForm);
  const found = ranks.map((rank) => {
    const wanted = new Set(rank.map(headingForm));
    return forms.flatMap((form, place) => (wanted.has(form) ? [place] : []));
  });
  return found.find((places) => places.length > 0) ?? [];
}

/** The delimiter is the one by which a row near the top reads as the header. */
function findHeader(text: string, columns: Headings[]): { delimiter: string; at: number } {
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  for (const delimiter of declared ? [declared] : DELIMITERS) {
    const [top] = split(text, delimiter, HEADER_WITHIN_ROWS);
    const at = top.findIndex((row) => columns.every((ranks) => candidates(row, ranks).length > 0));
    if (at >= 0) return { delimiter, at };
  }
  const names = columns.map(([first = []]) => first.slice(0, 3).join(' / '));
  refuse({ kind: 'no-header', value: names.map((name) => `(${name})`).join(', ') });
}

/** The one reader of CSV files: the wanted columns, as text, of a table as spreadsheets save it. */
export function readCsv(file: CsvFile, columns: Record<keyof CodedRow, Headings>): CsvTable {
  const text = decode(file);
  const { delimiter, at } = findHeader(text, Object.values(columns));
  const [records, broken] = split(text, delimiter, at + MAX_CSV_ROWS + 2);
  if (records.length > at + MAX_CSV_ROWS + 1) {
    refuse({ kind: 'too-many-rows', value: String(MAX_CSV_ROWS) });
  }
  const header = records[at]!;
  const places = Object.entries<Headings>(columns).map(([key, ranks]) => {
    const [place, rival] = candidates(header, ranks) as [number, number?];
    if (rival !== undefined) {
      refuse({ kind: 'two-columns', row: at + 1, value: header[place], other: header[rival] });
    }
    return [key, place] as const;
  });

  const otherColumns = header
    .map((heading, place) => ({ place, heading }))
    .filter(({ place, heading }) => heading !== '' && places.every(([, own]) => own !== place));

  const table: CsvTable = {
    rows: [],
    otherColumns,
    totalsRows: [],
    faults: broken ? [broken] : [],
  };
  for (const [index, cells] of records.entries()) {
    const row = index + 1;
    const first = cells.find(Boolean);
    const isHeader = places.every(([, place]) => cells[place] === header[place]);
    if (index <= at || first === undefined || isHeader) continue;
    const values = places.map(([key, place]) => [key, cells[place] ?? ''] as const);
    const wanted = Object.fromEntries(values) as Record<keyof CodedRow, string>;
    const verdict = judgeTotals(first, wanted);
    if (verdict === 'totals') {
      table.totalsRows.push(row);
    } else if (verdict === 'unsure' && table.rows.length > 0) {
      table.faults.push({ kind: 'maybe-totals', row });
    } else if (cells.slice(header.length).some(Boolean)) {
      table.faults.push({ kind: 'extra-cells', row });
    } else if (values.some(([, value]) => /[\r\n]/.test(value) && value.includes(delimiter))) {
      // An open quote that a later row happened to close has swallowed the rows between.
      table.faults.push({ kind: 'malformed', row });
    } else {
      table.rows.push({ row, cells, ...wanted });
    }
  }
  if (table.rows.length + table.faults.length === 0) refuse({ kind: 'no-rows' });
  return table;
}
