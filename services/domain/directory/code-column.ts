import type { Queries } from '../../platform/postgres/database.ts';
import type { CsvFault } from '../../platform/tables/faults.ts';
import type { Headings } from '../../platform/tables/header.ts';
import type { CsvFile, Table, TableRow } from '../../platform/tables/read-table.ts';
import type { Principal } from '../access/principal.ts';
import { clientCode, everyClient } from './clients.ts';
import {
  asText,
  ERROR_CELL,
  isTaxNumber,
  MADE_A_DATE,
  MADE_A_NUMBER,
} from './spreadsheet-damage.ts';

/** A table with a column of clients' codes. */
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

/** As the column `folded_code`. */
export const foldCode = (code: string): string => code.toLowerCase();

/** What a spreadsheet leaves of a code that it takes for a number. */
export const withoutZeros = (code: string): string => code.replace(/^0+(?=\d+$)/, '');

export async function knownCodes(db: Queries, reader: Principal): Promise<Set<string>> {
  return new Set((await everyClient(db, reader)).map(({ code }) => foldCode(code)));
}

const TAX_HEADING = /(?<!\p{L})(ИНН|INN)(?!\p{L})/iu;

/**
 * Reads the table's codes, each in the light of the whole column. A code that only looks damaged
 * passes if the file holds it as text, or if it is among the `known` ones, which are folded.
 */
export function codeReader(
  { rows, codeHeading }: Table,
  known: ReadonlySet<string>,
): (line: TableRow) => string | CsvFault {
  const values = rows.map(({ code }) => asText(code));
  const longest = new Map(
    values
      .filter((value) => /^0\d+$/.test(value))
      .sort((a, b) => a.length - b.length)
      .map((value) => [withoutZeros(value), value]),
  );
  const isTaxColumn = TAX_HEADING.test(codeHeading);
  const hasTaxNumbers = values.filter(isTaxNumber).length >= values.length / 2;

  return ({ row, code: cell, isTextCode }) => {
    const value = asText(cell);
    if (value === '') return { kind: 'no-code', row };
    if (ERROR_CELL.test(value)) return { kind: 'error-cell', row, value };
    if (MADE_A_NUMBER.test(value)) return { kind: 'number-code', row, value };
    if (!known.has(foldCode(value))) {
      const isText = isTextCode || value !== cell;
      // Text can be made of a number that was already short, and an ИНН has no other length.
      const isShort = isTaxColumn
        ? /^\d{9}(\d\d)?$/.test(value)
        : !isText && hasTaxNumbers && isTaxNumber(`0${value}`);
      if (isShort) return { kind: 'short-tax-number', row, value };
      if (!isText && MADE_A_DATE.test(value)) return { kind: 'date-code', row, value };
      const other = longest.get(withoutZeros(value)) ?? value;
      if (!isText && other !== value) return { kind: 'zero-twin', row, value, other };
    }
    return clientCode.safeParse(value).data ?? { kind: 'bad-code', row, value };
  };
}
