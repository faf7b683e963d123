import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import type { Test } from 'tap';
import { signIn } from '../../support/console.ts';
import { writeFolder } from '../../support/folder.ts';
import type { Stack } from '../../support/stack.ts';

const PHONE = { width: 360, height: 700 };
const NAME = 'Акт "№7" <b>.pdf';
const SIGNATURE = 'Акт "№7" <b>.p7s';
const file = (name: string, text: string) => ({ name, mimeType: '', buffer: Buffer.from(text) });

export async function corrections(t: Test, stack: Stack, browser: Browser) {
  const { api } = stack;
  const sender = await signIn(stack, 'sender');
  /** Each standing document as its name and size, oldest first. */
  const standing = async (code: string) =>
    (await api.get(`/documents?client=${code}`)).body.documents
      .filter(({ recalledAt }) => !recalledAt)
      .map(({ name, size, signs }) => `${name} ${size}${signs ? ' signs' : ''}`)
      .toReversed();

  for (const javaScriptEnabled of [false, true]) {
    await t.test(`a namesake asks, with scripts ${javaScriptEnabled ? 'on' : 'off'}`, async (t) => {
      const code = `asked-${javaScriptEnabled}`;
      await api.post('/clients', { code, name: 'Example Asked' });
      for (const name of [NAME, 'both.pdf', 'skip.pdf', 'same.pdf'])
        await api.upload(code, name, '1');
      const before = await standing(code);
      const page = await sender.page(browser, { javaScriptEnabled, viewport: PHONE });
      await page.goto(`/console/clients/${code}`);
      const changed = [SIGNATURE, NAME, 'both.pdf', 'skip.pdf.sig', 'skip.pdf'].map((name) =>
        file(name, '22'),
      );
      await page.setInputFiles('[name=files]', [...changed, file('same.pdf', '1')]);
      await page.getByRole('button', { name: 'Send to' }).click();
      await page.getByText('Nobody was told again').waitFor();
      if (javaScriptEnabled) await page.getByText('Waiting for your answer: 5.').waitFor();
      t.same(await standing(code), before, 'nothing goes before the answer');

      const answers = { [NAME]: 'Replace', 'both.pdf': 'Keep both', 'skip.pdf': 'Do not send' };
      for (const [name, answer] of Object.entries(answers)) {
        if (javaScriptEnabled)
          await page.getByRole('button', { name: `${answer}: ${name}` }).click();
        else await page.getByRole('group', { name }).getByLabel(answer).check();
      }
      if (javaScriptEnabled) {
        await page.getByText('Sent: 3. Not sent: 2. Sent before: 1.').waitFor();
      } else {
        await page.setInputFiles('[name=files]', changed);
        await page.getByRole('button', { name: 'Go on' }).click();
      }
      await page.getByText('Not sent, because its file was not.').waitFor();
      t.same(
        (await standing(code)).sort(),
        [...before.slice(1), `${NAME} 2`, `${SIGNATURE} 2 signs`, 'both.pdf 2'].sort(),
      );
      await page.close();
    });
  }

  await t.test('a document is replaced from its page, and the recall warns', async (t) => {
    await api.post('/clients', { code: 'mended', name: 'Example Mended' });
    const { id } = (await api.upload('mended', NAME, '1')).body;
    await api.upload('mended', SIGNATURE, '1');
    const page = await sender.page(browser, { javaScriptEnabled: false, viewport: PHONE });
    await page.goto(`/console/documents/${id}`);
    await page.getByRole('link', { name: 'Replace' }).click();
    t.match(await page.textContent('main'), `recalled too: ${SIGNATURE}`);
    for (const text of ['', '22']) {
      await page.getByLabel('The corrected file').setInputFiles(file('scan.jpg', text));
      await page.getByLabel('Its signatures').setInputFiles(file('any.sig', '333'));
      await page.getByRole('button', { name: 'Replace' }).click();
      await page.getByText(text ? 'This is the corrected version' : 'The file is empty').waitFor();
    }
    t.same(await standing('mended'), ['scan.jpg 2', 'any.sig 3 signs']);
    await page.getByRole('link', { name: 'Recall' }).click();
    t.match(await page.textContent('main'), /will not come back.*recalled with it: any.sig/s);
    await page.getByRole('button', { name: 'Recall' }).click();
    await page.getByText('The earlier version has not come back').waitFor();
    t.same(await standing('mended'), []);
    await page.close();
  });

  await t.test('a signature too large to wait in memory arrives whole', async (t) => {
    await api.post('/clients', { code: 'bulky', name: 'Example Bulky' });
    const files = ['a', 'b', 'c'].map((name) => new File([Buffer.alloc(1_900_000)], `${name}.p7s`));
    await sender.postFiles('/clients/bulky/documents', files);
    t.same(
      (await standing('bulky')).sort(),
      files.map(({ name }) => `${name} 1900000`),
    );
  });

  await t.test('a dropped folder is offered as a batch', async (t) => {
    const dir = await writeFolder(join(stack.dir, 'dropped'), { 'March/a.pdf': 'a', 'b.pdf': 'b' });
    const page = await sender.page(browser);
    await page.goto('/console/clients/mended');
    const { x, y } = await page.locator('.drop').boundingBox();
    const devtools = await page.context().newCDPSession(page);
    const data = {
      items: [],
      files: [join(dir, 'March'), join(dir, 'b.pdf')],
      dragOperationsMask: 1,
    };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devtools.send('Input.dispatchDragEvent', { type, x: x + 9, y: y + 9, data });
    }
    const offer = page.getByRole('link', { name: 'as a batch' });
    t.equal(await offer.getAttribute('href'), '/console/batches/new?client=mended');
    t.match(await page.locator('.uploads').innerText(), /^b.pdf\s+Not sent yet\s+Remove$/);
    await page.close();
  });
}
