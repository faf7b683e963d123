import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import t from 'tap';
import { readManifest } from '../../services/domain/batches/manifest.ts';
import { mergeContacts } from '../../services/domain/directory/merge-contacts.ts';
import { readClients } from '../../services/domain/directory/read-clients.ts';
import { csvExport } from '../../services/platform/tables/csv-export.ts';
import { MAX_ROWS } from '../../services/platform/tables/records.ts';

const file = (text: string | Buffer, more = {}) =>
  ({ bytes: Buffer.from(text), encoding: 'utf-8', ...more }) as const;
const clients = async (text: string | Buffer, more?: object, known?: string[]) =>
  (await readClients(file(text, more), new Set(known))).rows.map(({ code, name }) => [code, name]);
const faults = (reading: Promise<unknown>): Promise<any> =>
  reading.catch((error) => error.sentences('en').join('\n'));

const EXPECTED = [
  ['007', 'ООО "Ромашка"'],
  ['8', 'Example, Inc.'],
];

await t.test('a table as people save it gives the same clients as a clean one', async (t) => {
  const saved = {
    clean: 'code,name\n007,"ООО ""Ромашка"""\n8,"Example, Inc."\n',
    excel: '\ufeffКОД;Наименование\r\n007;ООО "Ромашка"\r\n;\r\n\r\n8;Example, Inc.\r\n',
    titled: 'Клиенты, март\n\n№\tНаименование\tИНН\n1\tООО "Ромашка"\t007\n2\tExample, Inc.\t8',
    declared: 'sep=;\n Code ; Name \n="007"; ООО\u00a0"Ромашка" \n\'8;Example, Inc.\nИтого;2\n',
    joined: 'code;name\r007\0;ООО "Ромашка"\rcode;name\r8;Example, Inc.\r007;ООО "Ромашка"',
  };
  for (const [how, text] of Object.entries(saved)) t.strictSame(await clients(text), EXPECTED, how);
  t.strictSame(
    await clients(Buffer.from(saved.excel, 'utf16le'), { encoding: 'utf-16le' }),
    EXPECTED,
  );
});

await t.test('a row of totals is named, and a real row called Total is kept', async (t) => {
  const above = {
    codeFirst: 'code;name\n1234;A\n5678;B\n',
    nameFirst: 'name;code\nA;1234\nB;5678\n',
  };
  const totals = [
    ...['Total', 'Итого;15 000,00', 'Всего: 2;;;;x', 'Всего;3 клиента', 'Итого;15 000,00 руб.'].map(
      (row) => above.codeFirst + row,
    ),
    ...['Total;', 'Итого;2', 'Итого;15000', 'Grand total;6 912'].map(
      (row) => above.nameFirst + row,
    ),
  ];
  for (const text of totals) {
    const { rows, totalsRows } = await readClients(file(text));
    t.strictSame([rows.length, totalsRows], [2, [4]], text);
  }
  const real = [
    [`${above.codeFirst}TOTAL;Example Fuel`, ['TOTAL', 'Example Fuel']],
    [`${above.nameFirst}Total Example;9012`, ['9012', 'Total Example']],
    [`${above.nameFirst}Total: Example;AC-1`, ['AC-1', 'Total: Example']],
    ['name;code\nTotal;9012', ['9012', 'Total']],
    ['group;code;name\nTotal;1;Example', ['1', 'Example']],
  ] as const;
  for (const [text, last] of real) t.strictSame((await clients(text)).at(-1), last, text);
  t.match(await readManifest(file('file;code\nTotal.pdf;1234\nTotal;')), {
    rows: [{ file: 'Total.pdf', code: '1234' }],
    totalsRows: [3],
  });
  for (const text of [`${above.nameFirst}Total;9012`, `${above.codeFirst}Total;15,000 USD`]) {
    t.match(await faults(clients(text)), /^Row 4: This may be a row of totals/, text);
  }
});

await t.test('another encoding is read only when it is chosen', async (t) => {
  const bytes = Buffer.from('code;name\n1;\xc0\xea\xf2', 'latin1');
  t.match(await faults(clients(bytes)), /not text in utf-8.*windows-1251/);
  t.strictSame(await clients(bytes, { encoding: 'windows-1251' }), [['1', 'Акт']]);
});

await t.test('each fault names its row, as a spreadsheet numbers it', async (t) => {
  const text = 'Title\n\ncode;name\n1;"two\nlines"\n7,71E+09;A\n;B\n2;\n1;C\n3;D;E\n4;"F\n';
  t.match((await faults(clients(text))).split('\n'), [
    /^Row 5: .*number 7,71E\+09/,
    /^Row 6: The code is missing/,
    /^Row 7: The name is missing/,
    /^Row 8: The code 1 is also in row 4/,
    /^Row 9: There are more cells/,
    /^Row 10: A quotation mark is not closed/,
  ]);
  const refused: [string, RegExp][] = [
    ['1;A\n2;B', /No row near the top names the columns/],
    ['code;name\n', /no rows under the header/],
    ['code;name\n1;"A\n2;B"\n', /^Row 2: A quotation mark/],
    [`code;name\n${'1;A\n'.repeat(MAX_ROWS + 1)}`, /more than 20000 rows/],
    [`code;name\n1;A${';'.repeat(4e6)}x`, /^Row 2: .*the row is too long/],
    [`code;name\n${`1;A${';'.repeat(10_000)}x\n`.repeat(101)}`, /more than 1000000 cells/],
  ];
  for (const [text, words] of refused) t.match(await faults(clients(text)), words);
});

await t.test('a wrong choice of encoding is refused, naming the right one', async (t) => {
  const text = 'code;name\n1;Ромашка';
  for (const encoding of ['windows-1251', 'koi8-r', 'ibm866', 'windows-1252', 'utf-16le']) {
    t.match(await faults(clients(text, { encoding })), `is in utf-8, not in ${encoding}`);
  }
  t.match(await faults(clients(Buffer.from(`\ufeff${text}`, 'utf16le'))), /is in utf-16le/);
  t.same(await clients('code;name\n1;A', { encoding: 'windows-1251' }), [['1', 'A']]);
  t.same(await clients(Buffer.from(text, 'utf16le'), { encoding: 'utf-16le' }), [['1', 'Ромашка']]);
});

/** The same rows as a list of clients and as a manifest. */
const readBoth = (heading: string, rows: string, known: string[] = []) =>
  Promise.all([
    faults(readClients(file(`${heading};name;note\n${rows}`), new Set(known))),
    faults(readManifest(file(`${heading};file;note\n${rows}`), new Set(known))),
  ]);

await t.test('an open quotation mark never merges rows in silence', async (t) => {
  for (const rows of [
    '"A1";"Труба 5""\n"A2";"B"\n"A3";"C"',
    '"A1";"Труба 5""\n"A2";"B";\n"A3";"C";',
    '"A1";"A";"Труба 5""\n"A2";"B";"x"\n"A3";"C";"y"',
    'A1;A;"note\nA2;B;\nA3;C;Труба 5"',
    'A1;A;"note\r\nA2;B\r\nA3;ООО "C"',
  ]) {
    t.match(await readBoth('code', rows), [/^Row 2: A quotation/, /^Row 2: A quotation/], rows);
  }
  t.same(await clients('code,name,address\n1,ООО "A","Moscow,\n5, Main St, ""B"", 2"\n2,B,'), [
    ['1', 'ООО "A"'],
    ['2', 'B'],
  ]);
});

await t.test("a spreadsheet's damage is refused by row, in lists and manifests", async (t) => {
  const damaged: [heading: string, rows: string[], words: RegExp][] = [
    ['ИНН', ['274062111;B', "'27406211100;B"], /^Row 3: .* a digit short/],
    ['code', ['274062111;B'], /^Row 3: .*enter 0274062111/],
    ['code', ['8;B\n008;C', '08;B\n008;C'], /^Row 3: The file has both 0?8 and 008[^\n]*$/],
    ['code', ['1-Mar;B', 'Mar-26;B', '01.мар;B', 'янв.26;B'], /^Row 3: .*into the date/],
    ['code', ['01.03.2026;B', '3/1/26;B', '2026-03-01 00:00;B'], /^Row 3: .*into the date/],
    ['code', ['1;#N/A', '1;#Н/Д', '1;#ССЫЛКА!', '1;#DIV/0!', '1;Err:502'], /^Row 3: .*error/],
    ['code', ['#REF!;B', '#####;B', '1;=B2'], /^Row 3: .*error/],
  ];
  for (const [heading, rows, words] of damaged) {
    for (const row of rows) {
      t.match(await readBoth(heading, `7700000009;A\n${row}`), [words, words], row);
    }
  }
  t.match(await faults(clients('code;name\n1;0')), /^Row 2: .*in place of a name/);

  const sound: [rows: string, known?: string[]][] = [
    ['274062111;A\n123456789;#1 Example'],
    ['MAR-01;A\n1.2.3;B\n12-34;C'],
    ['="1-Mar";A\n008;B\n\'8;C'],
    ['1-Mar;A\n008;B\n8;C', ['1-mar', '8']],
  ];
  for (const [rows, known] of sound) {
    const read = { rows: { length: rows.split('\n').length } };
    t.match(await readBoth('code', rows, known), [read, read], rows);
  }
});

await t.test('empty rows do not count, and the rest keep their numbers', async (t) => {
  const one = { rows: [{ row: 2 }] };
  for (const tail of [';\n'.repeat(30_000), '"";"";""\n'.repeat(30_000), ';;\r\n'.repeat(1e6)]) {
    t.match(await readBoth('code', `1;A\n${tail}`), [one, one]);
  }
  t.match(await faults(clients(`code;name\n${';\n'.repeat(30_000)}1;`)), /^Row 30002: The name/);
});

await t.test('of two columns of codes, the user chooses', async (t) => {
  const text = 'Код;ИНН;Файл\n1;7700000001;act.pdf';
  t.match(await faults(readManifest(file(text))), /Both “Код” and “ИНН”/);
  t.strictSame((await readManifest(file(text, { codeColumn: 'инн' }))).rows, [
    { row: 2, file: 'act.pdf', code: '7700000001' },
  ]);
});

const person = (name: string | null, phone: string | null = null, email: string | null = null) => ({
  name,
  phone,
  email,
});
/** What is read of the one client in a file, beyond its code and name. */
async function details(headings: string, ...rows: string[]) {
  const text = [`Код;Наименование;${headings}`, ...rows.map((row) => `1;A;${row}`)].join('\n');
  const { contacts, members, skips } = (await readClients(file(text))).rows[0]!;
  return {
    contacts: mergeContacts([], contacts).contacts,
    members: members.map(({ value }) => value),
    skips: skips.map(({ value, reason }) => `${reason} ${value}`),
  };
}

await t.test('contacts and the member are found under their usual headings', async (t) => {
  const contacts = [person('Anna', '555-0101', 'a@example.com')];
  for (const headings of [
    'Ответственный;Контактное лицо;Телефон;E-mail',
    'Основной менеджер;ФИО;Тел. (моб.);Эл. почта',
    'КУРАТОР;Контакт;Номер телефона;Адрес электронной почты',
    'Account Owner;contact_name;Work Phone 1;Email Address',
  ]) {
    t.strictSame(
      await details(headings, 'Olga;Anna;555-0101;a@example.com'),
      { contacts, members: ['Olga'], skips: [] },
      headings,
    );
  }
  const two = [person('Anna', '555-0101'), person('Boris', '555-0102')];
  const layouts = [
    await details('Contact;Phone;Contact;Phone', 'Anna;555-0101;Boris;555-0102'),
    await details('Контакт 1;Контакт 2;Телефон 1;Телефон 2', 'Anna;Boris;555-0101;555-0102'),
    await details('Phone;Contact', '555-0101;Anna', '555-0102;Boris', '555 01 01;ANNA'),
  ];
  for (const { contacts } of layouts) t.strictSame(contacts, two);
  t.strictSame((await details('Бухгалтер;Ответственный', 'Anna;Olga')).members, ['Olga']);

  const people = await readClients(
    file('ИНН;ФИО;Телефон менеджера;Почтовый адрес\n1;Anna;555-0101;x'),
  );
  t.strictSame(
    [people.rows[0]!.name, people.rows[0]!.contacts, people.ignoredColumns],
    ['Anna', [], ['Телефон менеджера', 'Почтовый адрес']],
  );
});

await t.test(
  'a cell gives each of its phones and e-mails, and names what is neither',
  async (t) => {
    const [a, b] = ['a@example.com', 'b@example.com'];
    const cells: [heading: string, cell: string, taken: string[], skips?: string[]][] = [
      ['phone', '555-0101, 555-0102;\n555-0103;', ['555-0101', '555-0102', '555-0103']],
      ['phone', '+1 202 555 0101 +1 202 555 0102', ['+1 202 555 0101', '+1 202 555 0102']],
      ['phone', '2025550101 2025550102', ['2025550101', '2025550102']],
      ['phone', '555-01-01/02, доб. 12', ['555-01-01/02, доб. 12']],
      ['phone', "'\u202a+12025550101\u202c", ['+12025550101']],
      ['phone', '—', []],
      ['phone', 'нет', [], ['bad-phone нет']],
      ['phone', `555-0101, ${a}`, ['555-0101'], [`bad-phone ${a}`]],
      ['phone', '7,9001E+10', [], ['number-phone 7,9001E+10']],
      ['email', `${a} ${b}.`, [a, b]],
      ['email', `Anna <${a}>; mailto:${b} (work)`, [a, b]],
      ['email', `${a}, b@example`, [a], ['bad-email b@example']],
      ['email', `anna ${b}`, [], [`bad-email anna ${b}`]],
      ['contact', '#N/A', [], ['bad-contact-name #N/A']],
      ['contact', 'Anna 👩‍🔧', ['Anna 👩‍🔧']],
    ];
    for (const [heading, cell, taken, skips = []] of cells) {
      const read = await details(heading, `"${cell}"`);
      const values = read.contacts.map(({ name, phone, email }) => name ?? phone ?? email);
      t.strictSame([values, read.skips], [taken, skips], cell);
    }
  },
);

await t.test('contacts beyond what one file may give are named, not dropped', async (t) => {
  const rows = Array.from({ length: 10_001 }, (_, at) => `${at};A;${'a@example.com,'.repeat(5)}`);
  const [last, over] = (await readClients(file(`code;name;email\n${rows.join('\n')}`))).rows.slice(
    -2,
  );
  t.strictSame([last!.contacts.length, last!.skips, over!.contacts], [5, [], []]);
  t.match(over!.skips, [{ row: 10_002, reason: 'file-full' }]);
});

await t.test("a file completes, corrects and adds to a client's contacts", async (t) => {
  const anna = person('Анна Королёва', '+7 900 000-00-01', 'a@example.com');
  const cases = [
    [[person('королева анна', '89000000001', 'A@example.com')], [anna]],
    [[person(null, '8 900 000 00 01')], [anna]],
    [[person(anna.name, '555-0102')], [{ ...anna, phone: '555-0102' }]],
    [
      [person(anna.name, '555-0102'), person(anna.name, anna.phone)],
      [anna, person(anna.name, '555-0102')],
    ],
    [[person('Boris', anna.phone)], [anna, person('Boris', anna.phone)]],
    [
      [person(null, anna.phone, 'b@example.com')],
      [anna, person(null, anna.phone, 'b@example.com')],
    ],
  ];
  for (const [given, merged] of cases) t.strictSame(mergeContacts([anna], given!).contacts, merged);
  t.strictSame(mergeContacts([person(null, anna.phone)], [anna]).contacts, [anna]);
});

await t.test('no file empties a contact, and the same file again changes nothing', async (t) => {
  const some = (...values: string[]) => fc.constantFrom(null, ...values);
  const contacts = fc.array(
    fc
      .record({ name: some('A', 'B'), phone: some('1', '2', '3'), email: some('a@x', 'b@x') })
      .map((contact) => ({ ...contact }))
      .filter((contact) => Object.values(contact).some(Boolean)),
    { maxLength: 6 },
  );
  const property = fc.property(contacts, contacts, (present, given) => {
    const once = mergeContacts(present, given).contacts;
    const isKept = present.every((old, at) =>
      (['name', 'phone', 'email'] as const).every((key) => !old[key] || once[at]![key]),
    );
    return isKept && JSON.stringify(mergeContacts(once, given).contacts) === JSON.stringify(once);
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 3000 }));
});

await t.test('no exported cell starts a formula, whichever mark Excel splits at', async (t) => {
  const text = csvExport([['=1+1', '@a', '-2', '+3', '\t=4', 'a,=5', 'b;=6', 'Акт', 7, null]]);
  const cells = (delimiter: string) =>
    parse(text, { delimiter, bom: true, relax_quotes: true })[0]!;
  for (const delimiter of [';', ',']) {
    t.strictSame(
      cells(delimiter).filter((cell) => /^\s*[=+@-]/.test(cell)),
      [],
    );
  }
  t.strictSame(cells(';').slice(-4), ['b;=6', 'Акт', '7', '']);
});
