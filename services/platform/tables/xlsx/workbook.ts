// The parts of a workbook are read here, over libraries for ZIP, XML and number formats, because
// read-excel-file unpacks without a limit, and tells neither a cell's format nor a hidden sheet.
import { posix } from 'node:path';
import { refuse } from '../faults.ts';
import { findHeader, refuseHeadless, type Columns } from '../header.ts';
import type { Sheet } from '../records.ts';
import { budgetOf, copyOf, openArchive, type Archive } from './archive.ts';
import { readNumberFormats } from './numbers.ts';
import { readRecords } from './sheet.ts';
import { readSharedStrings, unescaped } from './strings.ts';

const WORKBOOK = 'xl/workbook.xml';
const RELATIONS = 'xl/_rels/workbook.xml.rels';
const MAX_INDEX_CHARACTERS = 100_000;
/** Other ZIP files, by a part that each has. */
const OTHER_FORMATS = {
  '.ods': 'content.xml',
  '.xlsb': 'xl/workbook.bin',
  '.numbers': 'Index/Document.iwa',
  '.docx': 'word/document.xml',
};

interface Index {
  sheets: { name: string; path: string; isHidden: boolean }[];
  stringsPath?: string;
  stylesPath?: string;
}

async function readIndex(archive: Archive): Promise<Index> {
  const index: Index = { sheets: [] };
  const sheetPaths = new Map<string, string>();
  const spend = budgetOf(MAX_INDEX_CHARACTERS);
  await archive.readXml(RELATIONS, {
    open(_name, { Id = '', Type = '', Target = '' }) {
      spend(Id.length + Target.length + 1);
      const path = copyOf(posix.resolve('/xl', Target).slice(1));
      if (Type.endsWith('/worksheet')) sheetPaths.set(copyOf(Id), path);
      else if (Type.endsWith('/sharedStrings') && archive.has(path)) index.stringsPath = path;
      else if (Type.endsWith('/styles')) index.stylesPath = path;
    },
  });
  await archive.readXml(WORKBOOK, {
    open(element, attributes) {
      if (element !== 'sheet') return;
      const { name = '', state = 'visible' } = attributes;
      const [, id = ''] = Object.entries(attributes).find(([key]) => key.endsWith(':id')) ?? [];
      const path = sheetPaths.get(id);
      spend(name.length + 100);
      if (path) index.sheets.push({ name: unescaped(name), path, isHidden: state !== 'visible' });
    },
  });
  return index;
}

/** The one visible sheet that has the header and rows under it. */
async function findSheet(bytes: Buffer, columns: Columns): Promise<Sheet> {
  const archive = await openArchive(bytes);
  if (!archive.has(WORKBOOK)) {
    const [format = '.zip'] =
      Object.entries(OTHER_FORMATS).find(([, part]) => archive.has(part)) ?? [];
    refuse({ kind: 'other-format', value: format });
  }
  const { sheets, stringsPath, stylesPath } = await readIndex(archive);
  const strings = await readSharedStrings(archive, stringsPath);
  const workbook = { archive, strings, showNumber: await readNumberFormats(archive, stylesPath) };

  const hidden = sheets.filter(({ isHidden }) => isHidden);
  const ignoredSheets = hidden.map(({ name }) => name);
  let found: (Sheet & { name: string }) | undefined;
  let hasEmptyTable = false;
  for (const { name, path } of sheets.filter(({ isHidden }) => !isHidden)) {
    const all = await readRecords(workbook, path, columns);
    const header = findHeader(all, columns);
    const records = header ? all.slice(all.indexOf(header) + 1) : [];
    if (header && records.length > 0) {
      if (found) refuse({ kind: 'two-sheets', value: found.name, other: name });
      found = { name, header, records, faults: [], ignoredSheets };
    } else if (header) hasEmptyTable = true;
    else if (all.length > 0) ignoredSheets.push(name);
  }
  if (found) return found;
  if (hasEmptyTable) refuse({ kind: 'no-rows' });
  for (const { name, path } of hidden) {
    const records = await readRecords(workbook, path, columns);
    if (findHeader(records, columns)) refuse({ kind: 'hidden-sheet', value: name });
  }
  refuseHeadless(columns);
}

let lastRead: Promise<unknown> = Promise.resolve();

/** One at a time, since even a small file may unpack to a good part of the heap. */
export function readWorkbookSheet(bytes: Buffer, columns: Columns): Promise<Sheet> {
  const read = lastRead.then(() => findSheet(bytes, columns));
  const forget = (): void => {};
  lastRead = read.then(forget, forget);
  return read;
}
