import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { MAX_BATCH_FILES } from '../../../services/domain/batches/plan.ts';
import { pageFaults } from '../../support/accessibility.ts';
import { signIn } from '../../support/console.ts';
import { writeFolder } from '../../support/folder.ts';
import type { Stack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';
import { change, drop, listed, pickClient, press, question, replan } from './plan-steps.ts';
import { savedRules } from './saved-rules.ts';

const CLIENTS = {
  8101: 'ООО <b>Ромашка</b>',
  8102: 'ООО Вектор',
  8103: 'АО Вектор',
  8104: 'ООО Гранит',
};

export async function folderPages(t: Test, stack: Stack, browser: Browser) {
  const { api, database } = stack;
  for (const [code, name] of Object.entries(CLIENTS)) await api.post('/clients', { code, name });
  const member = await signIn(stack, 'sender');
  const page = await member.page(browser, { viewport: { width: 360, height: 700 } });
  const faults: unknown[] = [];
  page.on('pageerror', (error) => faults.push(error));
  page.on('console', (line) => /Content.Security/i.test(line.text()) && faults.push(line.text()));
  const write = (name: string, paths: string[]) =>
    writeFolder(join(stack.dir, name), Object.fromEntries(paths.map((path) => [path, path])));
  async function open(folder: string, on = page, query = '') {
    await on.goto(`/console/batches/new${query}`);
    await replan(on, () => on.setInputFiles('[name=files]', folder));
  }
  const rules = async () => {
    const { patterns, folderNames } = (await api.get('/matching-rules')).body;
    return [
      ...patterns.map((each) => each.pattern),
      ...folderNames
        .filter(({ byLimited }) => !byLimited)
        .map((each) => `${each.name} ${each.client}`),
    ].sort();
  };

  await t.test('folders are confirmed in one press, and an unticked one stays held', async (t) => {
    const names = ['ООО Вектор', 'Гранит', 'Цветы', 'Архив', 'Черновики'];
    await open(
      await write(
        'Names',
        names.map((name) => `${name}/act.pdf`),
      ),
    );
    t.match(await question(page, 'ООО Вектор').innerText(), /8102.*АО Вектор 8103 Similar name/s);
    await question(page, 'Гранит').getByLabel('8104').uncheck();
    await replan(page, () => press(page, 'Check again'));
    await question(page, 'Цветы').getByRole('button').click();
    await pickClient(page, 'ромашка', '8101');
    await press(page, 'Give to this client');
    await question(page, 'Архив').getByLabel('Leave out').check();
    await question(page, 'Архив').getByLabel('nobody’s').check();
    await question(page, 'Черновики').getByLabel('Leave out').check();
    t.same(await pageFaults(page), [], 'the plan fits a phone, and is accessible');
    await replan(page, () => press(page, 'Confirm the ticked folders: 4'));
    t.same(await listed(page, 'send'), ['8101 Цветы/act.pdf', '8102 ООО Вектор/act.pdf']);
    t.same(await listed(page, 'held'), ['Архив/act.pdf', 'Гранит/act.pdf']);
    t.match(await page.innerText('#files-send'), CLIENTS[8101]);

    await question(page, 'Гранит').getByLabel('8104').check();
    await page.getByLabel('Remember these names').uncheck();
    await replan(page, () => press(page, 'Confirm the ticked folders: 1'));
    t.match(await listed(page, 'send'), { 2: '8104 Гранит/act.pdf' });
    t.same(await rules(), ['Архив null', 'ООО Вектор 8102', 'Цветы 8101']);
  });

  await t.test('a limited member’s patterns and nobody’s names go with the plan', async (t) => {
    const limited = await signIn(stack, 'sender');
    const admin = await signIn(stack, 'admin');
    await admin.submit(`/staff/${limited.staff.id}/clients`, { reach: 'some', clients: '8103' });
    const own = await limited.page(browser);
    const before = await rules();
    await open(await write('Own', ['Стол/8103 a.pdf', 'Стол/8103 b.pdf', 'Вектор/a.pdf']), own);
    await question(own, 'Стол').getByLabel('nobody’s').check();
    await replan(own, () => press(own, 'Confirm the ticked folders: 2'));
    await replan(own, () => press(own, 'Use this pattern for this batch'));
    t.equal(await own.innerText('#send'), 'Send (files: 3, clients: 1)');
    t.same(await rules(), before);
    t.match((await limited.get('/batches/rules')).body, 'Forget: Вектор');
    await own.close();
  });

  await t.test(
    'a doubtful pattern says so, and one’s own is tried before it is saved',
    async (t) => {
      await open(await write('Patterns', ['Акт 8101.pdf', 'Акт 8104.pdf', 'к-8102-й.pdf']));
      t.match(
        await page.locator('#plan section').innerText(),
        /These 2 files all fit акт \{code\}\.pdf.*Акт 8104\.pdf\s*→ ООО Гранит.*an invoice’s own/s,
      );
      await replan(page, () => press(page, 'Use and save this pattern'));
      await page.getByText('Write a pattern of your own').click();
      await page.fill('[name=pattern]', '*{code}*');
      await press(page, 'Try it');
      await page.getByText('would take any number').waitFor();
      await page.fill('[name=pattern]', 'к-{code}-*');
      await replan(page, () => press(page, 'Try it'));
      t.equal(await page.innerText('#send'), 'Send (files: 3, clients: 3)');
      const patterns = async () => (await rules()).filter((rule) => rule.includes('{'));
      t.same(await patterns(), ['акт {code}.pdf']);
      await replan(page, () => press(page, 'Save for later batches'));
      t.same(await patterns(), ['акт {code}.pdf', 'к-{code}-*']);
    },
  );

  await t.test('a plan is mended in place, and the batch’s page lists the outcome', async (t) => {
    const { code, telegramId } = await stack.boundClient();
    const paths = [
      'pay.pdf',
      'pay.pdf.sig',
      'lost.pdf',
      '8101/a/1.pdf',
      '8101/a/2.pdf',
      '8101/3.pdf',
    ];
    await page.goto('/console/batches/new');
    await page.fill('[name=batchName]', 'Typed first');
    await replan(page, async () => page.setInputFiles('[name=files]', await write('Mend', paths)));
    await change(page, 'pay.pdf.sig');
    await pickClient(page, code, code);
    await page.getByRole('dialog').getByLabel(String(telegramId)).check();
    await replan(page, () => press(page, 'Give to this client'));
    await change(page, '8101/a/1.pdf');
    await page.getByRole('dialog').getByLabel('8101/a/', { exact: true }).check();
    await replan(page, () => press(page, 'Leave out'));
    await change(page, '8101/3.pdf');
    await replan(page, () => press(page, 'Leave out'));
    t.same(await listed(page, 'ignored'), ['8101/3.pdf', '8101/a/1.pdf', '8101/a/2.pdf']);
    await replan(page, () => press(page, 'Take back: 8101/3.pdf'));
    await press(page, 'Send (files: 3, clients: 2)');
    await page.getByRole('timer').waitFor();
    t.equal(await page.innerText('h1'), 'Typed first');
    t.match(
      await page.innerText('#contents'),
      /lost\.pdf.*fits no pattern.*8101\s+3\.pdf\s+Waiting.*Example Client.*pay\.pdf\s+Waiting/s,
    );
    const id = page.url().split('/').at(-1)!;
    await database.query(sql.unsafe`update batches set release_at = now() where id = ${id}`);
    await waitFor(
      async () => (await api.get(`/batches/${id}`)).body.state === 'released',
      'the release',
    );
    const { documents } = (await api.get(`/documents?client=${code}`)).body;
    t.same(
      documents.map(({ accounts }) => accounts),
      [[telegramId], [telegramId]],
    );
    t.match((await member.get(`/batches/${id}`)).body, `/documents/${documents[0].id}`);
  });

  await t.test('a folder starts as the client’s from whose page it came', async (t) => {
    await open(await write('Dropped', ['scan.pdf', '8101/act.pdf']), page, '?client=8104');
    t.same(await listed(page, 'send'), ['8104 8101/act.pdf', '8104 scan.pdf']);
    await replan(page, () => press(page, 'Take back: Everything'));
    t.same(await listed(page, 'send'), ['8101 8101/act.pdf']);
  });

  await t.test('a chosen folder that looks like a client’s is answered by a choice', async (t) => {
    const before = await rules();
    await open(await write('ООО Гранит', ['scan.pdf']));
    await question(page, 'ООО Гранит').getByLabel('8104').check();
    await replan(page, () => press(page, 'Confirm the ticked folders: 1'));
    t.same(await listed(page, 'send'), ['8104 scan.pdf']);
    t.same(await rules(), before);
  });

  await t.test('a manifest that was mended on disk is asked for again', async (t) => {
    const manifest = join(stack.dir, 'leftovers.csv');
    await writeFile(manifest, 'File,Code\nscan.pdf,8102\n');
    await open(await write('Leftovers', ['scan.pdf', '8101/4.pdf']));
    await replan(page, () => page.setInputFiles('[name=manifest]', manifest));
    await writeFile(manifest, 'File,Code\r\nscan.pdf,8103\r\n');
    await press(page, 'Send (files: 2');
    await page.getByText('Choose the file again').waitFor();
    t.equal(await page.innerText('#plan'), '');
    await replan(page, () => page.setInputFiles('[name=manifest]', manifest));
    t.match(await listed(page, 'send'), { 1: '8103 scan.pdf' });
  });

  await t.test('system files are counted, but not towards the limit', async (t) => {
    await page.goto('/console/batches/new');
    await replan(page, () =>
      page.evaluate(`{
        const input = document.querySelector('[name=files]');
        const paths = Array.from({ length: ${MAX_BATCH_FILES} }, (_, n) => '8101/@eaDir/' + n + '.jpg');
        const files = [...paths, '#recycle/8101/draft.pdf', '8101/new.pdf'].map((path) => new File(['x'], path));
        Object.defineProperty(input, 'files', { value: files });
        input.dispatchEvent(new Event('change', { bubbles: true }));
      }`),
    );
    t.same(await listed(page, 'send'), ['8101 8101/new.pdf']);
    t.equal(await page.innerText('#files-ignored > summary'), `Ignored: ${MAX_BATCH_FILES + 1}`);
  });

  await page.clock.install();
  const ways = {
    chosen: (folder: string) => page.setInputFiles('[name=files]', folder),
    dropped: (folder: string) => drop(page, folder),
  };
  for (const [way, give] of Object.entries(ways)) {
    await t.test(`in a ${way} folder, only the fresh file that grows is held`, async (t) => {
      const folder = await write(way, ['8101/scan.pdf', '8101/whole.pdf']);
      const addPage = (name: string) => appendFile(join(folder, `8101/${name}.pdf`), 'page');
      await page.goto('/console/batches/new');
      await page.clock.setSystemTime(Date.now());
      await Promise.all([addPage('scan'), addPage('whole')]);
      await give(folder);
      await page.getByText('Waiting to see that they are finished').waitFor();
      await addPage('scan');
      await replan(page, () => page.clock.fastForward(10_000));
      t.same(await listed(page, 'send'), ['8101 8101/whole.pdf']);
      t.match(await page.innerText('#files-held'), /scan\.pdf.*still being written/s);
    });
  }

  await t.test('a long plan is shown in part, and searched whole', async (t) => {
    await open(
      await write(
        'Long',
        Array.from({ length: 60 }, (_, n) => `page ${n + 100}.pdf`),
      ),
    );
    await page.getByText('In no folder', { exact: true }).click();
    const shown = page.locator('.group li:visible');
    t.equal(await shown.count(), 50);
    await page.getByLabel('Find a file').fill('PAGE 159');
    t.match(await shown.allInnerTexts(), { length: 1, 0: 'page 159.pdf' });
    await page.getByLabel('Find a file').fill('');
    await press(page, 'Show more (10 left)');
    t.equal(await shown.count(), 60);
  });

  await t.test('a regular client who gets nothing is pointed out', async (t) => {
    await database.query(sql.unsafe`
      insert into documents (id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key, created_at)
      select gen_random_uuid(), id, 'old.pdf', 'old.pdf', 'application/pdf', 1, sha256('a'), sha256('b'),
        now() - days * interval '1 day'
      from clients, unnest(array[30, 60]) days where code in ('8102', '8104')
    `);
    await open(await write('Odd', ['8102/act.pdf']));
    t.match(await page.innerText('#odd'), /: 1\s+ООО Гранит 8104\s+Nothing this month/);
  });

  t.same(faults, []);
  await page.close();
  await t.test('the saved rules', (t) => savedRules(t, stack, member));
}
