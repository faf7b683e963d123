import t from 'tap';
import { accepting, clientsOf, planOf } from './plan-of.ts';

const clients = clientsOf({
  '0001': 'ООО «Ромашка»',
  '0002': 'Общество с ограниченной ответственностью "Торговый дом Заря"',
  '0003': 'ИП Иванов Иван Петрович',
  '0004': 'ООО Вектор',
  '0005': 'АО Вектор',
  '0006': 'ООО Гранит',
  '0007': 'ООО Гранит Плюс',
  '0008': 'ООО АльфаСтрой',
  '0009': 'ООО Март',
  '0010': 'Петров А.Б.',
  '0011': 'Café Müller',
  '0020': 'ООО Омега',
  '0021': 'ООО Омега-45',
  12: 'ООО Дюжина',
  7701234567: 'Example Trading Ltd',
  7744234785: 'Example Holdings LLC',
});

const offered = ({ likely, clients }) =>
  `${likely ? 'likely' : 'ask'} ${clients.map(({ code }) => code)}`.trim();

await t.test(
  'a name is suggested whatever its case, quotes, legal form and word order',
  async (t) => {
    const cases = {
      'РОМАШКА, ООО': 'likely 0001',
      'Ромашка 2020': 'ask 0001',
      'Ромашка (0001)': 'likely 0001',
      'Заря, торговый дом': 'likely 0002',
      'Иванов И.П.': 'likely 0003',
      'Альфа-Строй': 'likely 0008',
      'Cafe Muller': 'likely 0011',
      'example trading': 'likely 7701234567',
      'ООО Вектор': 'likely 0004,0005',
      Вектор: 'ask 0004,0005',
      Гранит: 'ask 0006,0007',
      'АО Ромашка': 'ask 0001',
      'Ромашка 0004': 'ask 0004,0001',
      Рамашка: 'ask 0001',
      Заря: 'ask 0002',
      'Петров Б.А.': 'ask 0010',
      Март: 'ask 0009',
      '008': 'ask 0008',
      '12 Декабрь': 'ask 12',
      '45. Омега': 'ask 0021,0020',
      Василёк: 'ask',
    };
    for (const [name, wanted] of Object.entries(cases)) {
      const { folders, files } = await planOf(clients, [
        `${name}/Счёт 0006.pdf`,
        `${name}/a/b.pdf`,
      ]);
      t.same(folders.filter(({ path }) => path === `${name}/`).map(offered), [wanted], name);
      t.equal(files[0].suggested, /likely (\d+)/.exec(wanted)?.[1], 'each file says the same');
    }
    const dated = await planOf(clients, ['Ромашка май 2026/a.pdf', 'АльфаСтрой май 2026/a.pdf']);
    t.same(dated.folders.map(offered), ['likely 0001', 'likely 0008'], 'a date that folders share');
    const both = await planOf(clients, ['Гранит/a.pdf', 'Гранит Плюс/a.pdf']);
    t.same(
      both.folders.map(offered),
      ['likely 0006,0007', 'likely 0007,0006'],
      'each twin has its own',
    );
  },
);

await t.test('a pattern is likely only where the number can be nothing else', async (t) => {
  const cases: [string[], string?][] = [
    [['7701234567 акт.pdf', '7744234785 счёт 5.pdf'], 'ask {code} *'],
    [['0001-Ромашка.pdf', '0006-акт Гранит.pdf'], 'ask {code}-*'],
    [['2026/Декабрь/0001/a.pdf', '2026/Декабрь/0002/b/c.pdf'], 'likely */*/{client}/*'],
    [['Счета/0001/a.pdf', 'Счета/0002/a.pdf'], 'ask */{client}/*'],
    [['0001 акт.pdf', '0002 акт.pdf'], 'ask {code} *'],
    [['Май/Акт № 5 0001.pdf', 'Май/Акт № 61 0002.pdf'], 'ask */акт № * {code}.pdf'],
    [['Акт_7701234567.pdf', 'Акт_7744234785.pdf'], 'ask акт_{code}.pdf'],
    [['12/a.pdf', '12/b.pdf'], 'ask {code}/*'],
    [
      [
        'Scan_0001.pdf',
        'Scan_0002.pdf',
        'IMG_0003.jpg',
        'IMG_0004.jpg',
        'Счёт №0001.pdf',
        'Счёт №0002.pdf',
      ],
    ],
    [['Василёк/Акт 7701234567.pdf', 'Василёк/Акт 7744234785.pdf']],
  ];
  for (const [paths, wanted] of cases) {
    const { patterns } = await planOf(clients, paths);
    const told = patterns.map(({ likely, pattern }) => `${likely ? 'likely' : 'ask'} ${pattern}`);
    t.same(told, wanted ? [wanted] : [], paths[0]);
  }
});

await t.test('a code that leads is likely in an office with no short codes', async (t) => {
  const others = clients.filter(({ code }) => code !== '12');
  const cases = {
    '{code} *': ['7701234567 акт.pdf', '7744234785 счёт 5.pdf'],
    '{code}-*': ['0001-Ромашка.pdf', '0006-акт Гранит.pdf'],
  };
  for (const [pattern, paths] of Object.entries(cases))
    t.has((await planOf(others, paths)).patterns, [{ pattern, likely: true }]);
  t.has((await planOf(others, ['0001 акт.pdf', '0002 акт.pdf'])).patterns, [{ likely: false }]);
});

await t.test('months with named folders in them take two rounds of one press', async (t) => {
  const paths = ['Декабрь/Ромашка/a.pdf', 'Декабрь/АльфаСтрой/a.pdf'];
  let said = {};
  for (let round = 0; round < 2; round++)
    said = accepting(await planOf(clients, paths, said), said);
  const next = await planOf(
    clients,
    paths.map((path) => path.replace('Декабрь', 'Январь')),
    said,
  );
  t.same(
    next.files.map(({ client }) => client),
    ['0001', '0008'],
  );
});

await t.test("a chosen folder that is a client's is one question", async (t) => {
  const { folders, patterns } = await planOf(clients, ['a.pdf', '0004/b.pdf'], {
    folder: 'Ромашка',
  });
  t.match(folders, [{ path: '', files: 2, clients: [{ code: '0001' }], likely: false }]);
  t.same(patterns, []);
});
