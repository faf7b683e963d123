import * as fc from 'fast-check';
import t from 'tap';
import { applyManifest } from '../../../services/domain/batches/manifest.ts';
import { createMatcher, type Match } from '../../../services/domain/batches/match-file.ts';

const matcherOf = (codes: string[]) =>
  createMatcher(
    codes.map((code) => ({ id: code, code, name: code })),
    2026,
  );
const INN = '7700000001';
const matcher = matcherOf([
  ...['1234', '5678', '007', '7', '12', '03', '150', '2026', INN],
  ...['AC-1', 'AC-1-2', 'Йод', 'K9', 'К9'],
]);
const told = (match: Match) => ('client' in match ? match.client.code : match.reason);

await t.test('a path names one client for certain, or is held with the reason', async (t) => {
  const cases = {
    '1234.pdf': '1234',
    'Акт_1234.pdf': '1234',
    'act-007.pdf': '007',
    '7_act.pdf': '7',
    '12/act.pdf': '12',
    'March/1234 Example LLC/act.pdf': '1234',
    '1234/1234_act (7).pdf': '1234',
    '1234/9999.pdf': '1234',
    '1234_Invoice_9999.pdf': '1234',
    '2025/11/1234.pdf': '1234',
    [`Акт ${INN} от 12.03.2026.pdf`]: INN,
    '2026-03-12_1234.pdf': '1234',
    '2026-03-12-1234.pdf': '1234',
    '1234 акт за март 2026.pdf': '1234',
    '1234 Счёт №5678 на 150 руб.pdf': '1234',
    '1234 invoice 5678,50.pdf': '1234',
    'ac-1 act.pdf': 'AC-1',
    'AC-1-2/act.pdf': 'AC-1-2',
    ['акт ЙОД.pdf'.normalize('NFD')]: 'Йод',

    '12345.pdf': 'no-code',
    '01234.pdf': 'no-code',
    'x1234.pdf': 'no-code',
    '1234\u200b5.pdf': 'no-code',
    'archive.7z': 'no-code',
    'Счёт №1234.pdf': 'maybe-not-code',
    'Счёт 1234.pdf': 'maybe-not-code',
    'Счет_150.pdf': 'maybe-not-code',
    'Акт на 1234.pdf': 'maybe-not-code',
    'Акт № 00БП-007.pdf': 'maybe-not-code',
    'INV-1234.pdf': 'maybe-not-code',
    'Справка 1234 от 01.02.25.pdf': 'maybe-not-code',
    'Реализация 0000-1234.pdf': 'maybe-not-code',
    'act 12.03.2026.pdf': 'maybe-not-code',
    'оплата 1234.50.pdf': 'maybe-not-code',
    'оплата 9 150.pdf': 'maybe-not-code',
    'report 2026.pdf': 'maybe-not-code',
    '2026/03/12/act.pdf': 'maybe-not-code',
    'scan 7.pdf': 'maybe-not-code',
    '12-05-2025.pdf': 'maybe-not-code',
    '12_05_2025.pdf': 'maybe-not-code',
    'АС-1.pdf': 'look-alike',
    'act_OO7.pdf': 'look-alike',
    'K9.pdf': 'two-codes',
    '1234_5678.pdf': 'two-codes',
    'AC-1-2.pdf': 'two-codes',
    '1234/5678.pdf': 'folder-disagrees',
    '1234/Акт 5678.pdf': 'folder-disagrees',
    '1234/АС-1.pdf': 'folder-disagrees',
    [`1234/Акт №${INN}.pdf`]: 'folder-disagrees',
    '9999/Invoice_1234.pdf': 'unknown-code',
    '9999 Example LLC/1234.pdf': 'unknown-code',
    '9999_Invoice_1234.pdf': 'unknown-code',
    [`7700000002_сверка_${INN}.pdf`]: 'unknown-code',
  };
  for (const [path, expected] of Object.entries(cases)) {
    t.equal(told(matcher.byPath(path)), expected, path);
  }
});

await t.test("a chosen folder that may be an unknown client's holds its files", async (t) => {
  const inFolder = (folder: string, hasManifest = false) =>
    told(matcher.within(folder, { hasManifest })(matcher.byPath('Invoice_1234.pdf')));
  for (const folder of ['9999', '9999 Example LLC', '7700000002']) {
    t.equal(inFolder(folder), 'unknown-code', folder);
  }
  for (const folder of [
    '1234',
    'March',
    '2025',
    '2025-11',
    '11',
    '11.2025',
    '31.01.2026',
    '99999',
  ]) {
    t.equal(inFolder(folder), '1234', folder);
  }
  t.equal(inFolder('9999', true), '1234');

  const branches = matcherOf(['5678', '1234-1']);
  const inOwn = branches.within('1234-1', { hasManifest: false });
  t.equal(
    told(inOwn(branches.byPath('1234-1 act.pdf'))),
    '1234-1',
    'a known code that begins like one',
  );
});

await t.test('a manifest chooses, but does not overrule a name', async (t) => {
  const cases: [string, string[] | undefined, string][] = [
    ['scan.pdf', ['1234'], '1234'],
    ['scan.pdf', ['ac-1', 'AC-1'], 'AC-1'],
    ['1234_5678.pdf', ['5678'], '5678'],
    ['Счёт 12.pdf', ['1234'], '1234'],
    ['7_act.pdf', ['7'], '7'],
    ['1234.pdf', undefined, 'not-in-manifest'],
    ['scan.pdf', [], 'manifest-unclear'],
    ['scan.pdf', ['1234', '5678'], 'listed-twice'],
    ['scan.pdf', ['999'], 'unknown-client'],
    ['5678.pdf', ['1234'], 'manifest-disagrees'],
    ['5678/1234.pdf', ['1234'], 'manifest-disagrees'],
    ['scan.pdf', ['7'], 'lost-zeros'],
  ];
  for (const [path, listed, expected] of cases) {
    t.equal(told(matcher.byManifest(path, listed)), expected, `${path} for ${listed}`);
  }
});

await t.test("a manifest's row names one file, however its path is spelt", async (t) => {
  const decomposed = 'a/Счёт.pdf'.normalize('NFD');
  const rows = ['.\\A\\счёт.PDF', 'only.pdf', 'act.pdf', 'c/only.pdf'].map((file, row) => ({
    row,
    file,
    code: `code-${row}`,
  }));
  const paths = [decomposed, 'b/only.pdf', 'a/act.pdf', 'b/act.pdf'];
  const { listings, missing } = applyManifest(rows, paths);
  t.strictSame(
    paths.map((path) => listings.get(path)),
    [['code-0'], ['code-1'], [], []],
  );
  t.strictSame(missing, [rows[3]]);
});

await t.test(
  "dates and numbers never take a file from its folder's client to another",
  async (t) => {
    const dense = matcherOf(Array.from({ length: 3000 }, (_, code) => String(code + 1)));
    const number = fc.integer({ min: 1, max: 3000 });
    const date = fc
      .date({ min: new Date('2024-01-01'), max: new Date('2026-12-31'), noInvalidDate: true })
      .map((day) => day.toISOString().slice(0, 10));
    const noise = fc.oneof(
      date,
      date.map((iso) => iso.split('-').reverse().join('.')),
      number.map((n) => `Счёт №${n}`),
      number.map((n) => `${n},00 руб`),
    );
    const staysPut = fc.property(fc.integer({ min: 1, max: 1800 }), noise, noise, (code, a, b) => {
      const name = `${a}_${b}.pdf`;
      const filed = dense.byPath(`${code}/${name}`);
      return !('client' in dense.byPath(name)) && told(filed) === String(code);
    });
    t.doesNotThrow(() => fc.assert(staysPut, { seed: 1, numRuns: 300 }));
  },
);
