import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import { execa } from 'execa';
import t from 'tap';
import { readManifest } from '../../services/domain/batches/manifest.ts';
import { readClients } from '../../services/domain/directory/read-clients.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { rowsXml, sheetXml, workbookOf, zipOf } from './workbook.ts';

// No encoding applies to a workbook, so a wrong one must do no harm.
const file = (bytes: Buffer) => ({ bytes, encoding: 'windows-1251' }) as const;
const clients = (bytes: Buffer): Promise<any> =>
  readClients(file(bytes)).then(
    ({ rows }) => rows.map(({ code, name }) => `${code} ${name}`),
    (error) => error.sentences('en'),
  );
const sample = (name: string) => readFile(join(import.meta.dirname, 'workbooks', name));
const HEADER = ['Код', 'Наименование'];
const listOf = (...rows: (string | number)[][]) => sheetXml([HEADER, ...rows]);

await t.test('a workbook gives each code as its cell shows it', async (t) => {
  for (const name of ['openpyxl.xlsx', 'libreoffice.xlsx']) {
    const { rows, totalsRows, ignoredSheets } = await readClients(file(await sample(name)));
    t.strictSame(
      rows.map(({ row, code, name, contacts }) => [
        row,
        code,
        name,
        ...contacts.map((c) => c.phone),
      ]),
      [
        [4, '007', 'ООО «Ромашка» & Co', '79000000001', '555-0102'],
        [6, '0042', 'Padded'],
        [7, '500100732259', 'Twelve digits'],
        [8, '1234', 'Grouped'],
        [9, '1-Mar', 'Text'],
      ],
      name,
    );
    t.strictSame([totalsRows, ignoredSheets], [[10], ['Old', 'Notes']]);
  }
});

await t.test('dates, long numbers, errors and bare formulas are refused by row', async (t) => {
  t.match(await clients(await sample('damaged.xlsx')), [
    /^Row 2: .*the date 2026-03-01/,
    /^Row 3: .*the number 4\.07\d+e\+19/,
    /^Row 4: “#N\/A”/,
    /^Row 5: “=A4\+1”/,
    /^Row 7: The file has both 8 and 008/,
  ]);
});

await t.test("other programs' ways of writing a sheet are read alike", async (t) => {
  const shared = (...indexes: number[]) => indexes.map((at) => `<c t="s"><v>${at}</v></c>`);
  const strings = `<sst><si><t>Код</t></si><si><t>Наименование</t></si><si><t>007</t></si>
    <si><r><t>Ро</t></r><r><rPr/><t>машка_x000D_</t></r><rPh><t>hint</t></rPh></si></sst>`;
  const books = {
    'a part in another letter case, as by 1C': workbookOf(
      { A: sheetXml([shared(0, 1), shared(2, 3)]) },
      { 'xl/SharedStrings.xml': strings },
    ),
    prefixes: workbookOf({ A: listOf(['007', 'Ромашка']).replace(/<(\/?)/g, '<$1x:') }),
    'a formula, and a note beside the table': workbookOf({
      A: listOf(['<c t="str"><f>TEXT(7,"000")</f><v>007</v></c>', 'Ромашка', 'note']),
    }),
    'an empty form on another sheet': workbookOf({ A: listOf(), B: listOf(['007', 'Ромашка']) }),
  };
  for (const [how, bytes] of Object.entries(books))
    t.same(await clients(bytes), ['007 Ромашка'], how);
  t.same(await clients(workbookOf({ A: listOf(['<c><v>7.700000009E9</v></c>', 'A']) })), [
    '7700000009 A',
  ]);
});

await t.test('a manifest may have one code merged beside several files', async (t) => {
  const rows = [
    ['Код', 'Файл'],
    ['007', 'a.pdf'],
    ['', 'b.pdf'],
    ['7', 'c.pdf'],
  ];
  const bytes = workbookOf({
    A: sheetXml(rows, '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'),
  });
  t.same(
    (await readManifest(file(bytes))).rows.map(({ code, file }) => `${code} ${file}`),
    ['007 a.pdf', '007 b.pdf', '7 c.pdf'],
  );
});

await t.test('a file that is not one readable table is refused with the cause', async (t) => {
  const list = listOf([1, 'A']);
  const container = Buffer.from('d0cf11e0a1b11ae1', 'hex');
  const refused: [Buffer, RegExp][] = [
    [workbookOf({ March: list, April: list }), /“March” and “April” both/],
    [workbookOf({ A: sheetXml([]), '.B': list }), /hidden sheet “.B”/],
    [workbookOf({ A: sheetXml([[1, 'A']]) }), /No row near the top/],
    [workbookOf({ A: listOf() }), /no rows under/],
    [workbookOf({ A: list }).subarray(0, 300), /damaged or cut short/],
    [workbookOf({ A: list.slice(0, -30) }), /damaged or cut short/],
    [zipOf({ 'content.xml': '' }), /type \.ods/],
    [zipOf({ 'clients.csv': '' }), /type \.zip/],
    [container, /type \.xls/],
    [Buffer.concat([container, Buffer.from('EncryptedPackage', 'utf16le')]), /a password/],
    [Buffer.from('<html><table>'), /type HTML/],
  ];
  for (const [bytes, words] of refused) t.match(await clients(bytes), [words]);
});

/** `head`, `piece` so many times, and `tail`, without ever holding them unpacked. */
function repeated(head: string, piece: string, times: number, tail = '') {
  const open = (text: string) => deflateRawSync(text, { finishFlush: constants.Z_FULL_FLUSH });
  const deflated = Buffer.concat([
    open(head),
    ...Array(times).fill(open(piece)),
    deflateRawSync(tail),
  ]);
  return { deflated, size: Buffer.byteLength(head + tail) + times * Buffer.byteLength(piece) };
}

await t.test('no workbooks, even at once, fill half the heap of the smallest office', async (t) => {
  const [head, tail] = [
    `<worksheet><sheetData>${rowsXml([HEADER, [1, 'A']])}`,
    '</sheetData></worksheet>',
  ];
  const sheet = (piece: string, times: number, opening = '') =>
    workbookOf({ A: repeated(head + opening, piece, times, tail) });
  const mebibyte = 'я'.repeat(2 ** 19);
  const books = {
    styledTail: sheet('<row s="1"><c s="1"/></row>'.repeat(1000), 1000),
    gigabytes: sheet(' '.repeat(2 ** 20), 3000),
    understated: workbookOf({ A: { ...repeated(head, ' '.repeat(2 ** 20), 3000), size: 1000 } }),
    longText: sheet(mebibyte, 150, '<row><c><v>'),
    longAttribute: sheet(mebibyte, 150, '<row r="'),
    deep: sheet('<a>'.repeat(100_000), 100),
    wide: sheet('<row><c r="XFD1"><v>1</v></c></row>', 10_000),
    strings: workbookOf(
      { A: listOf([1, 'A']) },
      {
        'xl/sharedStrings.xml': repeated(
          '<sst>',
          `<si><t>${'я'.repeat(30_000)}</t></si>`,
          2000,
          '</sst>',
        ),
      },
    ),
  };
  const dir = await temporaryDir(heldBy(t));
  for (const [name, bytes] of Object.entries(books)) await writeFile(join(dir, name), bytes);
  const script = `
    import { readFileSync } from 'node:fs';
    import { readTable } from '${import.meta.resolve('../../services/platform/tables/read-table.ts')}';
    const outcomes = process.argv.slice(1).map((name) =>
      readTable({ bytes: readFileSync(name) }, { code: [['Код']], words: [['Наименование']] })
        .then(({ rows }) => name + ' ' + rows.length, ({ faults }) => name + ' ' + faults[0].kind));
    console.log([...new Set(await Promise.all(outcomes))].join('\\n'));`;
  const names = [...Object.keys(books), ...Array(8).fill('strings')];
  const flags = ['--max-old-space-size=48', '--input-type=module', '-e', script];
  const { stdout } = await execa(process.execPath, [...flags, ...names], { cwd: dir });
  t.same(stdout.split('\n'), [
    'styledTail 1',
    'gigabytes large-workbook',
    'understated broken-workbook',
    'longText large-workbook',
    'longAttribute large-workbook',
    'deep broken-workbook',
    'wide large-workbook',
    'strings large-workbook',
  ]);
});
