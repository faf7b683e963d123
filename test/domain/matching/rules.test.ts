import t from 'tap';
import { isSystemFile } from '../../../services/domain/batches/system-files.ts';
import { pairSignatures } from '../../../services/domain/documents/signatures.js';
import { applyManifest } from '../../../services/domain/batches/manifest.ts';
import { pattern } from '../../../services/domain/batches/pattern.ts';
import { clientsOf, planOf, type Said } from './plan-of.ts';

const [STROY, TORG] = ['7701234567', '7744234785'];
const clients = clientsOf({
  ...Object.fromEntries(
    ['0001', '0010', '0042', '1234', '1234-1', '007', '15', '2026'].map((code) => [
      code,
      `Firm ${code}`,
    ]),
  ),
  7: 'ООО Семёрка',
  12: 'ООО Дюжина',
  76: 'ИП Волков Борис Олегович',
  77: 'ИП Волков Олег Борисович',
  5076: 'ИП Волков Денис Иванович',
  '0100': 'ООО «Ромашка»',
  'AC-1': 'Acme Ltd',
  Йод: 'Аптека',
  [STROY]: 'ООО АльфаСтрой',
  [TORG]: 'ООО АльфаТорг',
});

/** Each path in a plan of its own, with the code that gets it or the reason why none does. */
async function check(t, cases: Record<string, string>, said: Said = {}) {
  for (const [path, wanted] of Object.entries(cases)) {
    const [file] = (await planOf(clients, [path], said)).files;
    t.equal(file.client ?? file.reason, wanted, path);
  }
}

await t.test('the top folder is the client, whatever the names below it say', (t) =>
  check(t, {
    '0001/Счёт 0042.pdf': '0001',
    '0001/0042/0042_act.pdf': '0001',
    '0001 Anything/act.pdf': '0001',
    '0001_декабрь/act.pdf': '0001',
    '0100 - Ромашка/act.pdf': '0100',
    '7 Семерка/act.pdf': '7',
    '76_Волков Б.О/act.pdf': '76',
    '76 Волков/act.pdf': '76',
    '007/act.pdf': '007',
    '15/act.pdf': '15',
    'ac-1/act.pdf': 'AC-1',
    ['ЙОД/act.pdf'.normalize('NFD')]: 'Йод',
    '1234-1/act.pdf': '1234-1',
    [`${STROY}/Акт сверки с ООО АльфаТорг (ИНН ${TORG}).pdf`]: STROY,
  }),
);

await t.test('a folder that Talon does not know outranks them too', (t) =>
  check(t, {
    'Ромашка/Счёт 0042.pdf': 'unknown-folder',
    'Василёк/0042_act.pdf': 'unknown-folder',
    '9999/0042/act.pdf': 'unknown-folder',
    [`ООО АльфаСтрой/Акт сверки № 5 с ООО АльфаТорг (ИНН ${TORG}).pdf`]: 'unknown-folder',
    '12345/act.pdf': 'unknown-folder',
    '1234-2/act.pdf': 'unknown-folder',
    '42/act.pdf': 'unknown-folder',
    'АС-1/act.pdf': 'unknown-folder',
    'Договор 0042/act.pdf': 'unknown-folder',
    'Декабрь/0042_act.pdf': 'no-rule',
  }),
);

await t.test('a folder that may be a period, a place in a list or two clients waits', (t) =>
  check(t, {
    '12 Декабрь/act.pdf': 'maybe-period',
    '12/act.pdf': 'maybe-period',
    '2026/act.pdf': 'maybe-period',
    '2026 4 квартал/act.pdf': 'maybe-period',
    '15 декабря/act.pdf': 'maybe-period',
    '7 Василёк/act.pdf': 'maybe-not-code',
    '76_Волков О.Б/act.pdf': 'maybe-not-code',
    '76_Волков А.С/act.pdf': 'maybe-not-code',
    '5076 Волков Б.О/act.pdf': 'maybe-not-code',
    '15 Акты/act.pdf': 'maybe-not-code',
    '0042 Ромашка/act.pdf': 'maybe-not-code',
    '0042 и 0010/act.pdf': 'two-clients',
  }),
);

await t.test('in no folder, only a code that leads with _ picks a client', (t) =>
  check(t, {
    '0042_Акт 0010.pdf': '0042',
    [`${TORG}_акт.pdf`]: TORG,
    'AC-1_act.pdf': 'AC-1',
    '7_act.pdf': 'maybe-not-code',
    '007_act.pdf': 'maybe-not-code',
    '2026_12_report.pdf': 'maybe-not-code',
    'Scan_0010.pdf': 'no-rule',
    'Выписка по карте 1234.pdf': 'no-rule',
    '0042 act.pdf': 'no-rule',
    '0042.pdf': 'no-rule',
    '{code}_0042.pdf': 'no-rule',
    '00421_act.pdf': 'no-rule',
  }),
);

await t.test(
  "the office's patterns send what fits them, under folders that are nobody's",
  async (t) => {
    const patterns = [
      '*/Акт * {code}.pdf',
      '{code}_*',
      'Отдел/{code}-*',
      '*/*/{client}/*',
      'K-{code}.*',
    ];
    await check(
      t,
      {
        'Декабрь/Акт сверки 0042.pdf': '0042',
        '12 Декабрь/АКТ № 5 0042.PDF': '0042',
        'Акты 2026/Акт сверки 7.pdf': '7',
        'Черновики/Акт сверки 0042.pdf': '0042',
        '7_act.pdf': '7',
        'Отдел/0042-act.pdf': '0042',
        '2026/12/0042 Firm/a/b.pdf': '0042',
        '2026/12/Ромашка/Счёт 0042.pdf': '0100',
        'k-0042.pdf': '0042',
        '0001/Акт сверки 0042.pdf': '0001',
        'Ромашка/Акт сверки 0042.pdf': '0100',
        'Василёк/Акт сверки 0042.pdf': 'unknown-folder',
        'Декабрь/Акт сверки A0042.pdf': 'no-rule',
        'Декабрь/Акты/Акт сверки 0042.pdf': 'no-rule',
        'Акт сверки 0042.pdf': 'no-rule',
        '2026/12/15/act.pdf': 'maybe-period',
      },
      { patterns, folderNames: { черновики: null, '"РОМАШКА"': '0100' } },
    );
    await check(t, { '12/act.pdf': '12', '2026/act.pdf': '2026' }, { patterns: ['{code}/*'] });
    await check(t, { '0042_0010.pdf': 'two-clients' }, { patterns: ['*_{code}.pdf'] });
    const beside = await planOf(clients, ['12/Акт сверки 0042.pdf'], { patterns });
    t.equal(
      beside.files[0].reason,
      'maybe-period',
      "a * does not pass over what may be client 12's",
    );
  },
);

await t.test('each layout that needs a pattern goes by the one in the changelog', async (t) => {
  const layouts = {
    '1234 act.pdf': '{code} *',
    '1234-act.pdf': '{code}-*',
    '1234.pdf': '{code}.*',
    'Акт_1234.pdf': 'Акт_{code}.pdf',
    'Акт от 12.03.2026 1234.pdf': 'Акт * {code}.pdf',
    'March/1234/act.pdf': '*/{client}/*',
    'March/1234_act.pdf': '*/{code}_*',
    'Example LLC 1234/act.pdf': '* {code}/*',
  };
  for (const [path, text] of Object.entries(layouts)) {
    await check(t, { [path]: '1234' }, { patterns: [pattern.parse(text)] });
  }
});

await t.test(
  'a pattern that is none, or takes any number, is refused with the cause',
  async (t) => {
    const faults = {
      '^\\d+_{code}': /not a regular expression/,
      '*.pdf': /needs one/,
      '{code}_{code}': /needs one/,
      '{code}_{date}': /needs one/,
      '{client}.pdf': /whole folder/,
      'K{code}.pdf': /beside/,
      '*{code}*': /any number/,
      '**/{code}_*': /no \*\*/,
    };
    for (const [text, fault] of Object.entries(faults)) {
      t.match(pattern.safeParse(text).error?.issues[0].message, fault, text);
    }
    t.equal(pattern.parse(' */{Клиент}/* '), '*/{client}/*');
    const [hard, long] = [`${'*a'.repeat(90)}b{code}`, `${'a'.repeat(1_000)}0042`];
    await check(t, { [long]: 'no-rule' }, { patterns: [hard] });
  },
);

await t.test('a manifest covers what it lists, and may not contradict a rule', async (t) => {
  const manifest: Said['manifest'] = [
    ['Счёт 0042.pdf', '0001'],
    ['Scan_0010.pdf', '1234'],
    ['0010/a.pdf', '0042'],
    ['b.pdf', '7'],
    ['c.pdf', '9999'],
    ['d.pdf', '0001'],
    ['D.PDF', '0042'],
  ];
  const cases = {
    '0001/Счёт 0042.pdf': '0001',
    'Scan_0010.pdf': '1234',
    '0042/unlisted.pdf': '0042',
    '0010/a.pdf': 'manifest-disagrees',
    'b.pdf': 'lost-zeros',
    'c.pdf': 'unknown-client',
    'd.pdf': 'listed-twice',
  };
  await check(t, cases, { manifest });
  const rows = ['x\\a.pdf', 'b.pdf', 'c.pdf'].map((file, row) => ({ row, file, code: '7' }));
  t.same(applyManifest(rows, ['x/A.pdf', 'x/b.pdf', 'y/b.pdf']), {
    listings: new Map([
      ['x/A.pdf', ['7']],
      ['x/b.pdf', []],
      ['y/b.pdf', []],
    ]),
    missing: [rows[2]],
  });
});

await t.test("a person's choice stands, the narrowest first", (t) =>
  check(
    t,
    { '0001/a.pdf': '0042', '0001/b.pdf': 'left-out', '0001/c/d.pdf': '7', 'e.pdf': '12' },
    { choices: { '': '12', '0001/': '0042', '0001/b.pdf': null, '0001/c/': '7' } },
  ),
);

await t.test(
  "in a chosen folder that looks like a client's, nothing goes to another",
  async (t) => {
    for (const folder of ['0001', 'Ромашка', 'ООО Василёк', '9999', '12']) {
      await check(t, { '0042_Счёт.pdf': 'folder-disagrees', 'act.pdf': 'no-rule' }, { folder });
    }
    for (const folder of ['0042', 'Декабрь 2026', '12 Декабрь', 'На отправку', 'Limited', '2025']) {
      await check(t, { '0042_Счёт.pdf': '0042' }, { folder });
    }
  },
);

await t.test('what systems leave beside files is nobody’s document', async (t) => {
  const left = [
    ...['0001/@eaDir/scan.jpg/THUMB.jpg', '#recycle/0001/draft.pdf', '@Recycle/0001/a.pdf'],
    ...['0001/.DS_Store', '0001/._act.pdf', '__MACOSX/0001/a.pdf', '0001/.@__thumb/a.jpg'],
    ...['$RECYCLE.BIN/a.pdf', 'System Volume Information/a', '0001/Thumbs.db', '0001/Icon\r'],
    ...['0001/~$act.docx', '0001/.~lock.act.odt#', '0001/act.txt~', '0001/act.pdf.crdownload'],
    ...['0001/act.pdf:Zone.Identifier', '0001/act.sync-conflict-20261201-1.pdf', '0001/a.lnk'],
    ...['0001/act (conflicted copy 2026-12-01).pdf', '.stversions/0001/a.pdf', '0001/#recycle'],
  ];
  const wanted = [
    '0001/@home.pdf',
    '0001/#5.pdf',
    '0001/recycle.pdf',
    './a.pdf',
    '0001/Icon',
    'of_conflict.pdf',
  ];
  t.same([...left, ...wanted].filter(isSystemFile), left);
});

await t.test('a detached signature finds its file', async (t) => {
  const names = [
    'a.pdf',
    'A.PDF.sig',
    'a.pdf.2.sig',
    'a.p7s',
    'b.pdf',
    'b.xml',
    'b.sig',
    'c.sig',
    'x/a.sig',
  ];
  t.same(Object.fromEntries(pairSignatures(names)), {
    'A.PDF.sig': 'a.pdf',
    'a.pdf.2.sig': 'a.pdf',
    'a.p7s': 'a.pdf',
  });
});
