import { foldCase } from '../text/fold-case.ts';
import { refuse } from './faults.ts';
import type { SheetRecord } from './records.ts';
import type { CodedRow } from './totals.ts';

export const HEADER_WITHIN_ROWS = 50;

/**
 * The headings that a column may have, in ranks. A later rank serves only if no heading of an
 * earlier one is there, and two of one rank are refused, for either could be meant.
 */
export type Headings = readonly (readonly string[])[];
/** `also` is one more column by which the header is known. */
export type Columns = Record<keyof CodedRow, Headings> & { also?: Headings };

export const headingForm = (text: string): string => foldCase(text).replace(/[^\p{L}\p{N}]/gu, '');

function candidates({ cells }: SheetRecord, ranks: Headings): number[] {
  const forms = cells.map(headingForm);
  const found = ranks.map((rank) => {
    const wanted = new Set(rank.map(headingForm));
    return forms.flatMap((form, place) => (wanted.has(form) ? [place] : []));
  });
  return found.find((places) => places.length > 0) ?? [];
}

export function findHeader(records: SheetRecord[], columns: Columns): SheetRecord | undefined {
  return records
    .slice(0, HEADER_WITHIN_ROWS)
    .find((record) =>
      Object.values(columns).every((ranks) => candidates(record, ranks).length > 0),
    );
}

export function refuseHeadless(columns: Columns): never {
  const names = Object.values(columns).map(([first = []]) => first.slice(0, 3).join(' / '));
  refuse({ kind: 'no-header', value: names.map((name) => `(${name})`).join(', ') });
}

export function findPlace(header: SheetRecord, ranks: Headings): number | undefined {
  const [place, rival] = candidates(header, ranks);
  if (rival === undefined) return place;
  const { row, cells } = header;
  refuse({ kind: 'two-columns', row, value: cells[place!], other: cells[rival] });
}
