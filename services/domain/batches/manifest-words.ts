import { refuse, type CsvFault } from '../../platform/tables/faults.ts';
import { findPlace, headingForm, type Headings } from '../../platform/tables/header.ts';
import type { Table, TableRow } from '../../platform/tables/read-table.ts';
import { oneLine } from '../../platform/text/one-line.ts';
import { foldCode } from '../directory/code-column.ts';
import { asText, ERROR_CELL, MADE_A_NUMBER } from '../directory/spreadsheet-damage.ts';
import {
  MAX_NOTE_LENGTH,
  MAX_TITLE_LENGTH,
  sendingNote,
  sendingTitle,
  type SendingWords,
} from '../sendings/sending-words.ts';

export interface WordColumns {
  titleColumn?: string | undefined;
  noteColumn?: string | undefined;
}

const forClient = (english: string[], russian: string[]): string[] => [
  ...english.flatMap((word) =>
    ['for', 'to', 'for the', 'to the'].flatMap((link) =>
      ['client', 'customer'].map((whom) => `${word} ${link} ${whom}`),
    ),
  ),
  ...russian.flatMap((word) => [`${word} для клиента`, `${word} клиенту`]),
];

/**
 * A bare "Note" is often the office's own remark, such as "always pays late". So a column is read
 * unasked only if its heading says that it is for the client, and the `doubtful` ones are pointed out.
 */
const FIELDS = {
  title: {
    headings: [...forClient(['title', 'subject'], ['заголовок', 'тема']), 'sending title'],
    doubtful: ['title', 'subject', 'заголовок', 'тема'],
    read: (cell: string) => sendingTitle.safeParse(oneLine(cell)).data,
    maxLength: MAX_TITLE_LENGTH,
  },
  note: {
    headings: [
      ...forClient(
        ['note', 'message', 'comment'],
        ['примечание', 'сообщение', 'комментарий', 'текст'],
      ),
      'sending note',
    ],
    doubtful: ['note', 'notes', 'message', 'comment', 'примечание', 'сообщение', 'комментарий'],
    read: (cell: string) => sendingNote.safeParse(cell).data,
    maxLength: MAX_NOTE_LENGTH,
  },
};
type Field = keyof typeof FIELDS;
const FIELD_NAMES = Object.keys(FIELDS) as Field[];

/** A spreadsheet makes "November 2026" a date, and a lookup of an empty cell 0. A year stays a title. */
const MADE_OF_WORDS = /^(0|\d{5}|\d{4}-\d\d-\d\d[ T\d:]*)$/;

const headingsOf = (field: Field, columns: WordColumns): string[] => {
  const named = columns[`${field}Column`];
  return named ? [named] : FIELDS[field].headings;
};

/** Any one of these heads a column of titles or notes. */
export const wordHeadings = (columns: WordColumns): Headings =>
  FIELD_NAMES.map((field) => headingsOf(field, columns));

export interface ManifestWords {
  /** By the client's folded code. */
  byCode: Map<string, SendingWords & { code: string }>;
  /** Headings that may be meant for clients, and were not read. */
  unreadColumns: string[];
  /** Takes a row's title and note for its client. False if it has neither. Adds to the table's faults. */
  take(line: TableRow, code: string): boolean;
}

/** A client's title may stand in each of its rows, or in one. Throws `CsvError`. */
export function wordsReader({ header, faults }: Table, columns: WordColumns): ManifestWords {
  const places = FIELD_NAMES.flatMap((field) => {
    const named = columns[`${field}Column`];
    const place = findPlace(header, [headingsOf(field, columns)]);
    if (named && place === undefined) refuse({ kind: 'no-header', value: `(${named})` });
    return place === undefined ? [] : [{ field, place }];
  });
  const doubtful = FIELD_NAMES.filter((name) => !places.some(({ field }) => field === name))
    .flatMap((field) => FIELDS[field].doubtful)
    .map(headingForm);
  const byCode: ManifestWords['byCode'] = new Map();
  const firstRows = new Map<string, number>();

  function takeCell(field: Field, cell: string, row: number, code: string): CsvFault | undefined {
    const value = cell.startsWith('=') ? asText(cell) : cell;
    if (ERROR_CELL.test(value)) return { kind: 'error-cell', row, value };
    if (MADE_OF_WORDS.test(value) || MADE_A_NUMBER.test(value)) {
      return { kind: 'number-words', row, value };
    }
    const text = FIELDS[field].read(value);
    if (text === undefined) return { kind: `bad-${field}`, row, other: FIELDS[field].maxLength };
    const folded = foldCode(code);
    const words = byCode.get(folded) ?? { code };
    if (words[field] === text) return undefined;
    const other = firstRows.get(`${field} ${folded}`);
    if (other) return { kind: 'other-words', row, value: code, other };
    byCode.set(folded, { ...words, [field]: text });
    firstRows.set(`${field} ${folded}`, row);
    return undefined;
  }

  return {
    byCode,
    unreadColumns: header.cells.filter(
      (heading, at) =>
        doubtful.includes(headingForm(heading)) && !places.some(({ place }) => place === at),
    ),
    take({ row, cells }, code) {
      const filled = places.filter(({ place }) => cells[place]);
      faults.push(
        ...filled.flatMap(({ field, place }) => takeCell(field, cells[place]!, row, code) ?? []),
      );
      return filled.length > 0;
    },
  };
}
