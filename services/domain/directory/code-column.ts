import type { CsvFault } from '../../platform/csv-faults.ts';
import type { CsvFile, Headings } from '../../platform/csv-import.ts';
import { clientCode } from './clients.ts';

/** A CSV file with a column of clients' codes. */
export interface CodedFile extends CsvFile {
  /** Its heading, if it is not a usual one or the file has two, as 1C's Код and ИНН. */
  codeColumn?: string | undefined;
}

const USUAL = [
  ...['code', 'код', 'ИНН', 'client code', 'customer code', 'client id', 'customer id'],
  ...['tax id', 'tin', 'inn', 'код клиента', 'код контрагента', 'ИНН клиента', 'ИНН контрагента'],
];

export const codeHeadings = ({ codeColumn }: CodedFile, lastResort: string[]): Headings =>
  codeColumn ? [[codeColumn]] : [USUAL, lastResort];

/** `7,71E+09` has lost digits, and `1234.0` any leading zeros. */
export const MADE_A_NUMBER = /^\d+([.,]\d+)?e[+-]\d+$|^\d+[.,]\d+e\d+$|^\d+[.,]0+$/i;

/** Undoes two ways in which people make a spreadsheet keep a leading 0 or +: ="007" and '007. */
export const asText = (cell: string): string => cell.replace(/^="(.*)"$/, '$1').replace(/^'/, '');

export function readCode(cell: string, row: number): string | CsvFault {
  const value = asText(cell);
  if (value === '') return { kind: 'no-code', row };
  if (MADE_A_NUMBER.test(value)) return { kind: 'number-code', row, value };
  return clientCode.safeParse(value).data ?? { kind: 'bad-code', row, value };
}

/** As the column `folded_code`. */
export const foldCode = (code: string): string => code.toLowerCase();

/** What a spreadsheet leaves of a code that it takes for a number. */
export const withoutZeros = (code: string): string => code.replace(/^0+(?=\d+$)/, '');
