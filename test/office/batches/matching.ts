import { join } from 'node:path';
import type { Test } from 'tap';
import { sheetXml, workbookOf } from '../../platform/workbook.ts';
import { writeFolder } from '../../support/folder.ts';
import { filesAt, whereTo, type BatchRig } from './rig.ts';

const FIRST_WORDS = ['Северный', 'Южный', 'Горный', 'Речной', 'Лесной', 'Золотой'];
const SECOND_WORDS = ['Маяк', 'Кедр', 'Причал', 'Берег', 'Колос', 'Ветер', 'Парус', 'Янтарь'];

export async function matching(t: Test, rig: BatchRig) {
  const { stack, plan, talon } = rig;
  const { api } = stack;
  await rig.addClients({
    '0001': 'ООО Ромашка',
    '0010': 'ООО Лютик',
    '0042': 'ООО Василёк',
    1234: 'ИП Петров',
    7701234567: 'ООО АльфаСтрой',
    7744234785: 'ООО АльфаТорг',
  });

  await t.test('a number that merely appears in a name picks nobody', async (t) => {
    const files = filesAt(
      'Ромашка/Счёт 0042.pdf',
      'Scan_0010.pdf',
      'Выписка по карте 1234.pdf',
      '0001/Счёт 0042.pdf',
      'ООО АльфаСтрой/Акт сверки № 5 с ООО АльфаТорг (ИНН 7744234785).pdf',
    );
    const first = await plan(files);
    t.same(whereTo(first), ['unknown-folder', 'no-rule', 'no-rule', '0001', 'unknown-folder']);
    const folderNames = first.suggestions.folders
      .filter(({ likely }: any) => likely)
      .map(({ name, clients }: any) => ({ name, client: clients[0].code }));
    // Ромашка is 0001, for whom two files of one name would otherwise clash.
    const confirmed = await plan(files, { folderNames, changed: 'add' });
    t.same(whereTo(confirmed), ['0001', 'no-rule', 'no-rule', '0001', '7701234567']);
    t.same(await rig.takeRules(), [], 'answers that come with a plan are not saved');
  });

  await t.test('350 files in named folders take one answer, and next month none', async (t) => {
    const names = FIRST_WORDS.flatMap((first) => SECOND_WORDS.map((word) => `${first} ${word}`));
    const list = names.map((name, at) => `${500 + at};ООО «${name}»`);
    await rig.postBytes('/client-imports', ['code;name', ...list].join('\n'));
    const owners = Array.from({ length: 350 }, (_, at) => at % names.length);
    const month = (spell: (name: string) => string) =>
      filesAt(...owners.map((owner, at) => `${spell(names[owner])}/Счёт ${500 + at}.pdf`));

    await writeFolder(join(stack.dir, 'named'), month(String));
    const { stdout, exitCode } = await talon('batch', 'send', 'named');
    t.match(stdout, /Held: 350\n.*look like clients.*: 48\n.*and 38 more.*Nothing to send/s);
    t.same([exitCode, stdout.split('\n').length < 20], [1, true]);

    const { folders } = (await plan(month(String))).suggestions;
    const folderNames = folders
      .filter(({ likely }: any) => likely)
      .map(({ name, clients }: any) => ({ name, client: clients[0].code }));
    await api.post('/matching-rules', { folderNames });
    t.same(
      whereTo(await plan(month((name) => `"${name.toUpperCase()}"`))),
      owners.map((owner) => String(500 + owner)),
    );
    t.equal((await rig.takeRules()).length, 48);
  });

  await t.test('a saved rule is seen, used and forgotten', async (t) => {
    const rule = (...args: string[]) => talon('batch', 'rule', ...args);
    const files = filesAt('Цветы/act.pdf', 'Акт 5 0042.pdf', 'Почта/0010/act.pdf');
    const held = whereTo(await plan(files));
    const refused = await Promise.all([
      rule('add-pattern', '*{code}*'),
      rule('add-folder', 'Цветы'),
      rule('add-folder', 'Цветы', '1'),
      rule('add-folder', 'March/Цветы', '0001'),
    ]);
    t.match(
      refused,
      [/any number/, /exactly one of/, /No client/, /is a path/].map((stderr) => ({
        exitCode: 1,
        stderr,
      })),
    );
    await api.post('/matching-rules', { patterns: ['*/{client}/*'] });
    await Promise.all([
      rule('add-pattern', 'Акт * {код}.pdf'),
      rule('add-folder', 'Цветы/', '0001'),
      rule('add-folder', 'Почта', '--nobody'),
    ]);
    t.same(whereTo(await plan(files)), ['0001', '0042', '0010']);
    const { stdout } = await rule('list');
    t.match(stdout, /Акт \* \{code\}\.pdf.*Почта -> nobody's.*Цветы -> 0001 ООО Ромашка/s);

    const id = /^(\S+) +pattern +Акт/m.exec(stdout)![1];
    const forgotten = await Promise.all(
      [id, 'цветы', 'Почта', 'Цвет'].map((given) => rule('forget', given)),
    );
    t.same(
      forgotten.map(({ exitCode }) => exitCode),
      [0, 0, 0, 1],
    );
    t.same(whereTo(await plan(files)), held);
    t.same(await rig.takeRules(), ['*/{client}/*']);
  });

  await t.test("a name that a limited key confirms does not steer the office's plan", async (t) => {
    const limited = await rig.limitedKey('0042');
    const files = filesAt('Ромашка/act.pdf');
    const folderNames = [{ name: 'Ромашка', client: '0042' }];
    const saved = (await limited.api.post('/matching-rules', { folderNames })).body;
    t.same(whereTo(await plan(files, {}, limited.api)), ['0042']);
    t.same(whereTo(await plan(files)), ['unknown-folder']);
    t.has((await api.get('/matching-rules')).body.folderNames, [{ byLimited: true }]);
    t.equal((await limited.api.post('/matching-rules', { patterns: ['{code} *'] })).status, 403);
    t.equal((await limited.api.delete(`/matching-rules/${saved.folderNames[0].id}`)).status, 204);
  });

  await t.test('a plus tells two names apart', async (t) => {
    await rig.addClients({ 8101: 'ООО Омега', 8102: 'ООО Омега+' });
    const folderNames = [
      { name: 'Омега', client: '8101' },
      { name: 'Омега+', client: '8102' },
    ];
    await api.post('/matching-rules', { folderNames });
    const { files } = await plan(filesAt('Омега/a.pdf', 'Омега +/b.pdf', 'Лютик+/c.pdf'));
    t.same(whereTo({ files }), ['8101', '8102', 'unknown-folder']);
    t.equal(files[2].suggested, undefined, 'it may be a firm that is not yet a client');
    await rig.takeRules();
  });

  await t.test(
    'a confirmed name that comes to fit another client is asked about again',
    async (t) => {
      await rig.addClients({
        8201: 'ООО Зенит',
        8202: 'ООО Орбита',
        8203: 'ООО Ирис',
        8204: 'ООО Мак',
      });
      const confirm = (name: string, client: string | null) =>
        api.post('/matching-rules', { folderNames: [{ name, client }] });
      await confirm('Зенит', '8201');
      await confirm('8299', '8202');
      await confirm('Ирис', '8203');
      await confirm('Почта', null);
      const files = filesAt('Зенит/a.pdf', '8299/b.pdf', 'Ирис/c.pdf', 'Почта/0010/d.pdf');
      const planned = () => plan(files, { patterns: ['*/{client}/*'] });
      await api.post('/clients/8203/code', { code: '8213' });
      await api.post('/clients/8213/name', { name: 'ООО Пион' });
      t.same(whereTo(await planned()), ['8201', '8202', '8213', '0010']);

      await rig.addClients({ 8205: 'АО Зенит', 8206: 'ООО Почта' });
      await api.post('/clients/8204/code', { code: '8299' });
      await api.post('/clients/8299/name', { name: 'ООО Ирис' });
      const disputed = await planned();
      t.same(whereTo(disputed), ['two-clients', 'two-clients', 'two-clients', 'unknown-folder']);
      t.match(disputed.suggestions.folders[2], {
        likely: false,
        clients: [{ code: '8213' }, { code: '8299' }],
      });
      await confirm('Зенит', '8201');
      t.equal(whereTo(await planned())[0], '8201');
      await rig.takeRules();
    },
  );

  await t.test("a client's name that is confirmed as nobody's is hidden with it", async (t) => {
    const folderNames = ['Лютик', 'Входящие'].map((name) => ({ name, client: null }));
    await api.post('/matching-rules', { folderNames });
    const seen = (await (await rig.limitedKey('0042')).api.get('/matching-rules')).body;
    t.match(seen.folderNames, { length: 1, 0: { name: 'Входящие' } });
    await rig.takeRules();
  });

  await t.test("a confirmed 12 is a client only beside other clients' folders", async (t) => {
    await rig.addClients({ 12: 'ООО Базальт' });
    const folderNames = [{ name: '12', client: '12' }];
    await api.post('/matching-rules', { folderNames });
    const patterns = ['*/{client}/*', '*/*/{client}/*'];
    const where = async (...paths: string[]) =>
      whereTo(await plan(filesAt(...paths), { patterns }));
    t.same(await where('12/12/a.pdf', '0010/12/b.pdf'), ['12', '0010']);
    t.same(await where('Март/12/a.pdf', 'Март/0010/b.pdf'), ['12', '0010']);
    t.same(await where('12/Лютик/a.pdf', '12/0042_b.pdf'), ['maybe-period', 'maybe-period']);
    t.same(await where('2026/11/0010/a.pdf', '2026/12/0042/b.pdf'), ['0010', '0042']);
    t.same(whereTo(await plan(filesAt('12/a.pdf'), { folderNames })), ['12'], 'said of this plan');
    await rig.takeRules();
    await api.post('/clients/12/erasure', { confirm: '12' });
  });

  await t.test('a choice outranks the rules, and a slip in one is refused', async (t) => {
    const files = filesAt(
      'scan.pdf',
      'Old/a.pdf',
      'Old/b.pdf',
      '0001/misfiled.pdf',
      '0001/own.pdf',
    );
    const choosing = (...pairs: [string, string | null][]) =>
      plan(files, { choices: pairs.map(([path, client]) => ({ path, client })) });
    t.same(
      whereTo(
        await choosing(
          ['scan.pdf', '0010'],
          ['Old', null],
          ['Old/b.pdf', '0042'],
          ['0001/misfiled.pdf', '1234'],
        ),
      ),
      ['0010', 'left-out', '0042', '1234', '0001'],
    );
    t.match(await choosing(['0001/misfield.pdf', null]), { status: 400, detail: 'misfield.pdf' });
    t.match(await choosing(['scan.pdf', '10']), { type: /unknown-client/ });
  });

  await t.test('a manifest may cover just the leftovers', async (t) => {
    const files = filesAt('0001/march.pdf', '0010_march.pdf', 'Scan_0010.pdf');
    await rig.release(await rig.upload(files));
    const rows = [
      ['Файл', 'Код'],
      ['Scan_0010.pdf', '0042'],
    ];
    const manifest = workbookOf({ List: sheetXml(rows) });
    await writeFolder(join(stack.dir, 'leftovers'), { ...files, 'list.xlsx': manifest });
    t.match(await talon('batch', 'send', 'leftovers', '--manifest', 'leftovers/list.xlsx'), {
      exitCode: 0,
      stdout: /^To send: 1\n {2}0042 ООО Василёк: 1 file\nSent before: 2\nBatch/,
    });
  });

  await t.test('a signature is held, and assigned, with its file', async (t) => {
    const files = filesAt('deed.pdf', 'deed.pdf.sig', '0001/bill.pdf', '0001/bill.pdf.p7s');
    t.same(whereTo(await plan(files)), ['no-rule', 'no-rule', '0001', '0001']);
    const choices = [{ path: 'deed.pdf', client: '0042' }];
    const withEmptyBill = await plan({ ...files, '0001/bill.pdf': '' }, { choices });
    t.same(whereTo(withEmptyBill), ['0042', '0042', 'empty', 'file-held']);
    const alone = async (client) =>
      whereTo(await plan(files, { choices: [{ path: '0001/bill.pdf.p7s', client }] })).slice(2);
    t.same(await alone(null), ['0001', 'left-out']);
    t.same(await alone('0042'), ['signature-held', 'two-clients']);
  });
}
