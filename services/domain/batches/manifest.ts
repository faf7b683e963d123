import { posix } from 'node:path';
import { CsvError } from '../../platform/tables/faults.ts';
import { readTable, type Table } from '../../platform/tables/read-table.ts';
import { codeHeadings, codeReader, type CodedFile } from '../directory/code-column.ts';
import { asText, ERROR_CELL } from '../directory/spreadsheet-damage.ts';
import {
  wordHeadings,
  wordsReader,
  type ManifestWords,
  type WordColumns,
} from './manifest-words.ts';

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

export type ManifestFile = CodedFile & WordColumns;

/** A table with no column of files may still give each client a title or a note. */
async function readManifestTable(file: ManifestFile): Promise<Table & { listsFiles: boolean }> {
  const code = codeHeadings(file, ['client', 'customer', 'клиент', 'контрагент']);
  const isHeadless = (error: unknown): boolean =>
    error instanceof CsvError && error.faults[0]?.kind === 'no-header';
  try {
    return { ...(await readTable(file, { words: FILE_HEADINGS, code })), listsFiles: true };
  } catch (error) {
    if (!isHeadless(error)) throw error;
    const table = await readTable(file, { words: code, code, also: wordHeadings(file) }).catch(
      (second: unknown) => {
        throw isHeadless(second) ? error : second;
      },
    );
    return { ...table, listsFiles: false };
  }
}

/** `knownCodes` are folded. One of them is taken as it stands, though it looks like a date. */
export async function readManifest(
  file: ManifestFile,
  knownCodes: ReadonlySet<string> = new Set(),
): Promise<{ rows: ManifestRow[]; totalsRows: number[] } & Omit<ManifestWords, 'take'>> {
  const table = await readManifestTable(file);
  const sendings = wordsReader(table, file);
  const { totalsRows, faults } = table;
  const readCode = codeReader(table, knownCodes);
  const rows: ManifestRow[] = [];
  for (const line of table.rows) {
    const { row, words } = line;
    const [code, file] = [readCode(line), words.startsWith('=') ? asText(words) : words];
    if (typeof code !== 'string') {
      faults.push(code);
      continue;
    }
    const hasWords = sendings.take(line, code);
    if (!table.listsFiles || (hasWords && file === '')) continue;
    if (file === '') faults.push({ kind: 'no-file', row });
    else if (ERROR_CELL.test(file)) faults.push({ kind: 'error-cell', row, value: file });
    else rows.push({ row, file, code });
  }
  if (faults.length > 0) throw new CsvError(faults);
  return { rows, totalsRows, byCode: sendings.byCode, unreadColumns: sendings.unreadColumns };
}

const pathForm = (path: string): string =>
  posix
    .normalize(path.replaceAll('\\', '/'))
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\S ]/g, ' ');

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
