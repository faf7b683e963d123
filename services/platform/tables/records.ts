import { refuse, type CsvFault } from './faults.ts';
import { HEADER_WITHIN_ROWS } from './header.ts';

export const MAX_ROWS = 20_000;

/** A row that is not empty. */
export interface SheetRecord {
  /** As a spreadsheet numbers it. */
  row: number;
  cells: string[];
  /** The places of a workbook's cells that hold no text: numbers, dates, formulas. CSV cannot say. */
  notText?: number[];
}

/** A CSV file, or the sheet of a workbook that has the table. */
export interface Sheet {
  header: SheetRecord;
  /** Those below the header. */
  records: SheetRecord[];
  faults: CsvFault[];
  /** Of a CSV file. */
  delimiter?: string;
  /** The names of a workbook's other sheets that are hidden or hold something. */
  ignoredSheets?: string[];
}

/** Trims the cells, and passes over a row in which nothing is left. */
export function addRecord(records: SheetRecord[], record: SheetRecord): void {
  // Fixed-width exports pad with NULs.
  const cells = Array.from(record.cells, (cell = '') => cell.replaceAll('\0', '').trim());
  if (!cells.some(Boolean)) return;
  if (records.push({ ...record, cells }) > MAX_ROWS + HEADER_WITHIN_ROWS) {
    refuse({ kind: 'too-many-rows', value: String(MAX_ROWS) });
  }
}
