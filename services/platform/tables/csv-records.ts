import { isAscii, isUtf8 } from 'node:buffer';
import { CsvError as ParseError, parse } from 'csv-parse/sync';
import { refuse, type CsvFault } from './faults.ts';
import { findHeader, HEADER_WITHIN_ROWS, refuseHeadless, type Columns } from './header.ts';
import { addRecord, MAX_ROWS, type Sheet, type SheetRecord } from './records.ts';

const MAX_RECORD_CHARACTERS = 64 * 1024;
/** Empty rows count here, since the parser is slow over rows of uneven length. */
const MAX_PARSED_ROWS = 5 * MAX_ROWS;
/** An empty cell takes one byte in the file, and eight in memory. */
const MAX_CELLS = 1_000_000;
/** As many as a spreadsheet has. What lies beyond counts towards the size of the record. */
const MAX_COLUMNS = 16_384;
const MAX_CELLS_OF_SEVERAL_LINES = 100;
const DELIMITERS = [';', ',', '\t', '|'];

/** A single-byte encoding reads any bytes, so the decoder itself cannot refuse a wrong choice. */
function refuseOtherEncoding(bytes: Buffer, chosen: string): void {
  const byMark = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  const isPlainlyUtf8 =
    isUtf8(bytes) && (chosen.startsWith('utf') ? !bytes.includes(0) : !isAscii(bytes));
  const found = byMark ?? (isPlainlyUtf8 ? 'utf-8' : chosen);
  if (found !== chosen) refuse({ kind: 'other-encoding', value: chosen, other: found });
}

function decode(bytes: Buffer, encoding: string): string {
  refuseOtherEncoding(bytes, encoding);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    refuse({ kind: 'undecodable', value: encoding });
  }
}

/** A spreadsheet saves every row that was ever formatted, up to a million of them. */
function withoutTail(text: string, delimiter: string): string {
  let end = text.length;
  while (end > 0 && `${delimiter} \r\n\0\x1a`.includes(text[end - 1]!)) end--;
  return text.slice(0, end);
}

/**
 * Whether a quotation mark that was left open has drawn the next rows into this one. Then a cell
 * of several lines is not quoted by the rules, or two of the lines are each as wide as a whole row.
 */
function swallowsRows(cells: string[], raw: string, delimiter: string, width: number): boolean {
  const long = cells.filter((cell) => /[\r\n]/.test(cell));
  if (long.length === 0) return false;
  if (long.length > MAX_CELLS_OF_SEVERAL_LINES) return true;
  if (long.some((cell) => !raw.includes(`"${cell.replaceAll('"', '""')}"`))) return true;
  // In an address or a note, a space follows the comma.
  const widthOf = (line: string): number =>
    line.replaceAll(`${delimiter} `, '').split(delimiter).length;
  return raw.split(/[\r\n]+/).filter((line) => widthOf(line) >= width).length > 1;
}

/** The records before any quotation mark that is never closed. `width` is the header's. */
function split(text: string, delimiter: string, to: number, width = Infinity) {
  const records: SheetRecord[] = [];
  const faults: CsvFault[] = [];
  let [row, cellCount] = [0, 0];
  function take({ record, raw }: { record: string[]; raw: string }): undefined {
    row += 1;
    // The header keeps its empty cells, since a column without a heading may hold notes.
    const cells = width === Infinity ? record : record.slice(0, record.findLastIndex(Boolean) + 1);
    cellCount += cells.length;
    if (cellCount > MAX_CELLS) refuse({ kind: 'too-many-cells', value: String(MAX_CELLS) });
    if (swallowsRows(record, raw, delimiter, width)) faults.push({ kind: 'malformed', row });
    else addRecord(records, { row, cells });
  }
  try {
    parse(text, {
      delimiter,
      to,
      raw: true,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      // 1C writes ООО "Ромашка" as it stands.
      relax_quotes: true,
      ltrim: true,
      ignore_last_delimiters: MAX_COLUMNS,
      max_record_size: MAX_RECORD_CHARACTERS,
      // The library's types do not follow `raw`.
      on_record: take as never,
    });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    faults.push({ kind: 'malformed', row: row + 1 });
  }
  if (row >= MAX_PARSED_ROWS) refuse({ kind: 'too-many-rows', value: String(MAX_ROWS) });
  return { records, faults };
}

/** The delimiter is the one by which a row near the top reads as the header. */
export function readCsvSheet(bytes: Buffer, encoding: string, columns: Columns): Sheet {
  const text = decode(bytes, encoding);
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  for (const delimiter of declared ? [declared] : DELIMITERS) {
    const header = findHeader(split(text, delimiter, HEADER_WITHIN_ROWS).records, columns);
    if (!header) continue;
    const width = header.cells.findLastIndex(Boolean) + 1;
    const { records, faults } = split(
      withoutTail(text, delimiter),
      delimiter,
      MAX_PARSED_ROWS,
      width,
    );
    const isBelow = ({ row = 0 }): boolean => row > header.row;
    return { header, records: records.filter(isBelow), faults: faults.filter(isBelow), delimiter };
  }
  refuseHeadless(columns);
}
