import { readFile } from 'node:fs/promises';
import type { Browser } from 'playwright-core';
import type { Test } from 'tap';
import { seriousFaults } from '../support/accessibility.ts';
import { printedText } from '../support/browser.ts';
import { signIn } from '../support/console.ts';
import { addSending, listing } from '../support/sendings.ts';
import type { Stack } from '../support/stack.ts';
import { postPin } from '../support/web-inbox.ts';
import { contentsOf } from '../support/zip.ts';

const PHONE = { viewport: { width: 360, height: 740 } };

export async function checkPassInBrowser(t: Test, stack: Stack, browser: Browser) {
  const { api, publicUrl } = stack;
  const code = 'counter';
  await api.post('/clients', { code, name: 'Example Bakery' });
  const names = [`${'Reconciliation_'.repeat(12)}.pdf`];
  const { documents } = await addSending(stack, code, Array(7).fill(20_000), {
    title: 'November',
    names,
  });
  const stages = async () =>
    (await api.get(`/board?client=${code}`)).body.documents.map(({ stage }) => stage);
  const all = (stage: string) => Array(7).fill(stage);

  const desk = await (await signIn(stack, 'sender')).page(browser);
  const pass = { url: '', pin: '' };

  await t.test(
    'staff make a pass, whose printed slip has neither the PIN nor the client',
    async (t) => {
      t.same(await stages(), all('no-account'));
      await desk.goto(`/console/clients/${code}`);
      await desk.getByLabel('Whom the pass is for').fill('Courier');
      await desk.getByRole('button', { name: 'Make a pass' }).click();
      pass.url = await desk.locator('.slip code').innerText();
      pass.pin = await desk.locator('#pin').innerText();
      t.same(await seriousFaults(desk), []);
      const printed = (await printedText(desk)).replace(/\s/g, '');
      t.match(printed, pass.url.replaceAll('-', '').slice(0, -16));
      t.notMatch(printed.replace(/http.*/, ''), pass.pin.replace(' ', ''));
      t.notMatch(printed, /ExampleBakery|Courier|PINisnotprinted/);
      t.same(await stages(), all('waiting'));
    },
  );

  await t.test(
    'seven documents take the PIN and one press, by keyboard and without JavaScript',
    async (t) => {
      const phone = await browser.newPage({ ...PHONE, javaScriptEnabled: false });
      phone.setDefaultTimeout(120_000);
      async function pressByKeyboard(label: string) {
        const focused = phone.locator('button:focus', { hasText: label });
        for (let tabs = 0; tabs < 20 && (await focused.count()) === 0; tabs++)
          await phone.keyboard.press('Tab');
        await phone.keyboard.press('Enter');
      }
      await phone.goto(pass.url);
      await phone.locator('#pin:focus').waitFor();
      await phone.keyboard.type(`${pass.pin}\n`);
      await phone.waitForURL(`${publicUrl}/my`);

      const [download] = await Promise.all([
        phone.waitForEvent('download'),
        pressByKeyboard('Download all'),
      ]);
      t.match(download.suggestedFilename(), /November.*\.zip$/);
      t.same(await contentsOf(await readFile(await download.path())), listing(documents));
      for (const document of documents) await document.journalled('sent');
      t.same(await stages(), all('sent'));

      await pressByKeyboard('I received it');
      await phone.getByText('You have confirmed').waitFor();
      t.same(await stages(), all('confirmed'));
    },
  );

  await t.test(
    'each page fits a phone, and axe-core finds nothing serious, light or dark',
    async (t) => {
      await addSending(stack, code, [10, 10]);
      const phone = await browser.newPage(PHONE);
      phone.setDefaultTimeout(120_000);
      async function inspect(name: string, schemes: ('light' | 'dark')[] = ['light']) {
        for (const colorScheme of schemes) {
          await phone.emulateMedia({ colorScheme });
          t.same(await seriousFaults(phone), [], `${name}, ${colorScheme}`);
        }
        t.equal(await phone.evaluate('document.documentElement.scrollWidth'), 360, `${name} fits`);
      }
      await phone.goto(`${publicUrl}/my?lang=ru`);
      await inspect('the ways in');
      await phone.goto(`${pass.url}?lang=en`);
      await phone.getByLabel('PIN').fill('0');
      t.equal(await phone.locator('#pin:invalid').count(), 1, 'a short PIN uses up no try');
      await phone.getByLabel('PIN').fill(pass.pin === '000000' ? '000 001' : '000 000');
      await phone.getByRole('button').click();
      await phone.getByRole('alert').waitFor();
      await inspect('a wrong PIN', ['dark']);
      await phone.getByLabel('PIN').fill(pass.pin);
      await phone.getByRole('button').click();
      await phone.getByRole('button', { name: 'I received it' }).click();
      await phone.getByRole('alert').waitFor();
      await inspect('the list', ['dark', 'light']);
    },
  );

  await t.test('staff see that a pass is locked, and can cancel another', async (t) => {
    const slip = desk.url();
    for (let tries = 0; tries < 4; tries++) await postPin(pass.url, '0');
    const other = (await api.post(`/clients/${code}/passes`, { name: 'Director' })).body;
    await desk.goto(`/console/clients/${code}`);
    await desk.getByRole('button', { name: 'Cancel: Director' }).click();
    await desk.getByText('The pass is cancelled').waitFor();
    const card = desk.locator('.card', { has: desk.getByRole('heading', { name: 'Passes' }) });
    t.match(
      await card.innerText(),
      /Director[^]*Cancelled[^]*Courier[^]*Locked\s+Too many wrong PINs/,
    );
    t.equal((await postPin(other.url, other.pin)).status, 410);
    t.equal((await desk.goto(slip))!.status(), 410, 'a dead pass’s secrets are not shown again');
  });
}
