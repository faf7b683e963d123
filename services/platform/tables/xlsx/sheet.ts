import { refuse } from '../faults.ts';
import { findHeader, HEADER_WITHIN_ROWS, type Columns } from '../header.ts';
import { addRecord, type SheetRecord } from '../records.ts';
import { budgetOf, copyOf, type Archive } from './archive.ts';
import type { ShowNumber } from './numbers.ts';
import { textRuns, unescaped } from './strings.ts';

/** About what the largest CSV file holds, so that the readers of both are bounded alike. */
const MAX_SHEET_CHARACTERS = 5 * 2 ** 20;
/** What a cell takes in memory, an empty one too, counted as characters. */
const CELL_OVERHEAD = 4;

export interface Workbook {
  archive: Archive;
  strings: readonly string[];
  showNumber: ShowNumber;
}

interface Cell {
  type: string;
  style: number;
  value: string;
  formula?: string;
}

/** `B7` is row 7, place 1. */
function addressOf(reference: string): { row: number; place: number } {
  const [, letters, row] =
    /^([A-Z]{1,3})(\d+)$/.exec(reference) ?? refuse({ kind: 'broken-workbook' });
  const column = [...letters!].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(row), place: column - 1 };
}

function textOf({ type, style, value, formula }: Cell, workbook: Workbook): string {
  // Programs that write formulas and cannot work them out leave no result, or 0.
  if (formula !== undefined && type === 'n' && Number(value) === 0) return copyOf(`=${formula}`);
  if (value === '') return '';
  if (type === 's') return workbook.strings[Number(value)] ?? refuse({ kind: 'broken-workbook' });
  if (type === 'n') return workbook.showNumber(Number(value), style);
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type === 'd') return value.slice(0, 10);
  return type === 'inlineStr' ? value : unescaped(value);
}

/** A cell merged downwards, such as a client's code beside its three files, is in each of its rows. */
function fillDown(
  range: string,
  byRow: Map<number, SheetRecord>,
  spend: (n: number) => void,
): void {
  const [top, bottom] = range.split(':').map(addressOf);
  const source = top && byRow.get(top.row);
  const text = source?.cells[top!.place];
  if (!top || !bottom || !text) return;
  for (let row = top.row + 1; row <= bottom.row; row++) {
    const record = byRow.get(row);
    spend(record ? text.length + Math.max(0, top.place - record.cells.length) * CELL_OVERHEAD : 1);
    if (!record) continue;
    while (record.cells.length < top.place) record.cells.push('');
    record.cells[top.place] = text;
    if (source.notText?.includes(top.place)) record.notText?.push(top.place);
  }
}

/** The rows of a sheet that are not empty. Of one that has no header, only the first ones. */
export async function readRecords(
  workbook: Workbook,
  path: string,
  columns: Columns,
): Promise<SheetRecord[]> {
  const records: SheetRecord[] = [];
  const spend = budgetOf(MAX_SHEET_CHARACTERS);
  const runs = textRuns();
  let byRow: Map<number, SheetRecord> | undefined;
  let record: Required<SheetRecord> = { row: 0, cells: [], notText: [] };
  let cell: Cell = { type: 'n', style: 0, value: '' };
  // A cell without a reference is the next one. Most cells are empty, so it is read only if needed.
  let [reference, after] = [undefined as string | undefined, -1];
  let isWanted: boolean | undefined;

  function closeCell(): void {
    const text = isWanted === false ? '' : textOf(cell, workbook);
    if (text === '') return;
    const place = (reference ? addressOf(reference).place : 0) + after;
    spend(text.length + Math.max(1, place + 1 - record.cells.length) * CELL_OVERHEAD);
    record.cells[place] = text;
    // A formula's text may be made of a number that had already lost its zeros.
    const isText = ['s', 'inlineStr', 'str'].includes(cell.type) && cell.formula === undefined;
    if (!isText) record.notText.push(place);
  }

  await workbook.archive.readXml(path, {
    open(name, attributes) {
      const { r, t = 'n', s = '0', ref } = attributes;
      if (name === 'c') {
        cell = { type: t, style: Number(s), value: '' };
        [reference, after] = r ? [r, 0] : [reference, after + 1];
      } else if (name === 'row') {
        record = { row: Number(r) || record.row + 1, cells: [], notText: [] };
        [reference, after] = [undefined, -1];
      } else if (name === 'mergeCell' && ref) {
        fillDown(ref, (byRow ??= new Map(records.map((each) => [each.row, each]))), spend);
      } else runs.open(name, attributes);
    },
    close(name, text) {
      if (name === 'c') closeCell();
      else if (name === 'v') cell.value = text;
      else if (name === 'f') cell.formula = text;
      else if (name === 'is') cell.value = runs.take();
      else if (name !== 'row') runs.close(name, text);
      else if (record.cells.length > 0) {
        addRecord(records, record);
        if (records.length === HEADER_WITHIN_ROWS) isWanted ??= !!findHeader(records, columns);
      }
    },
  });
  return records;
}
