import { stringify } from 'csv-stringify/sync';

export const CSV_MEDIA_TYPE = 'text/csv; charset=utf-8';

export type CsvCell = string | number | null | undefined;

/**
 * Rows, the header first, as a file that Excel opens: it needs the BOM to see UTF-8, and where the
 * comma is the decimal mark it splits at semicolons. No cell can start a formula. For a file made
 * in parts, pass `continued` with all but the first.
 */
export function csvExport(
  rows: readonly (readonly CsvCell[])[],
  { continued = false } = {},
): string {
  return stringify(rows as CsvCell[][], {
    bom: !continued,
    delimiter: ';',
    record_delimiter: 'windows',
    escape_formulas: true,
    // An Excel that splits at commas would begin a new cell there, which the escape has not seen.
    cast: { string: (text) => text.replace(/([,\t\r\n][\s"]*)(?=[=+\-@])/g, "$1'") },
    quoted_match: /[,\t\r\n]/,
  });
}
