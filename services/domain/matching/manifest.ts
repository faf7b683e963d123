import { posix } from 'node:path';
import { CsvError } from '../../platform/csv-faults.ts';
import { readCsv } from '../../platform/csv-import.ts';
import { codeHeadings, readCode, type CodedFile } from '../directory/code-column.ts';

const FILE_HEADINGS = [
  ['file', 'файл', 'file name', 'имя файла', 'название файла'],
  ['path', 'путь', 'file path', 'путь к файлу'],
  ['document', 'документ'],
];

export interface ManifestRow {
  row: number;
  file: string;
  code: string;
}

export function readManifest(file: CodedFile): { rows: ManifestRow[]; totalsRows: number[] } {
  const { rows, totalsRows, faults } = readCsv(file, {
    words: FILE_HEADINGS,
    code: codeHeadings(file, ['client', 'customer', 'клиент', 'контрагент']),
  });
  const read = rows.flatMap(({ row, words: file, code: cell }) => {
    const code = readCode(cell, row);
    if (typeof code === 'string' && file !== '') return [{ row, file, code }];
    faults.push(typeof code === 'string' ? { kind: 'no-file', row } : code);
    return [];
  });
  if (faults.length > 0) throw new CsvError(faults);
  return { rows: read, totalsRows };
}

const pathForm = (path: string): string =>
  posix.normalize(path.replaceAll('\\', '/')).normalize('NFC').toLowerCase().replace(/\s/g, ' ');

/**
 * The codes that the manifest gives each file. A row names a file by its path in the folder, or by
 * its bare name; one that fits several files lists them with no code.
 */
export function applyManifest(
  rows: readonly ManifestRow[],
  paths: readonly string[],
): { listings: Map<string, string[]>; missing: ManifestRow[] } {
  const byPath = Map.groupBy(paths, pathForm);
  const byName = Map.groupBy(paths, (path) => posix.basename(pathForm(path)));
  const listings = new Map<string, string[]>();
  const missing: ManifestRow[] = [];
  for (const [form, alike] of Map.groupBy(rows, ({ file }) => pathForm(file))) {
    const named = byPath.get(form) ?? byName.get(form) ?? [];
    if (named.length === 0) missing.push(...alike);
    const codes = named.length === 1 ? alike.map(({ code }) => code) : [];
    for (const path of named) listings.set(path, [...(listings.get(path) ?? []), ...codes]);
  }
  return { listings, missing };
}
