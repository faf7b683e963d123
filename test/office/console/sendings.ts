import type { Browser } from 'playwright-core';
import type { Test } from 'tap';
import { signIn } from '../../support/console.ts';
import type { Stack } from '../../support/stack.ts';

const file = (name: string) => ({ name, mimeType: '', buffer: Buffer.from(name) });

export async function sendings(t: Test, stack: Stack, browser: Browser) {
  const { api } = stack;
  const sender = await signIn(stack, 'sender');

  for (const javaScriptEnabled of [false, true]) {
    await t.test(
      `one press is one sending, scripts ${javaScriptEnabled ? 'on' : 'off'}`,
      async (t) => {
        const code = `pressed-${javaScriptEnabled}`;
        await api.post('/clients', { code, name: 'Example Pressed' });
        const listed = async () => (await api.get(`/sendings?client=${code}`)).body.sendings;
        const page = await sender.page(browser, { javaScriptEnabled });
        await page.goto(`/console/clients/${code}`);
        await page.setInputFiles('[name=files]', [file('a.pdf'), file('b.pdf')]);
        await page.getByLabel('Title for the client').fill('<i>November');
        await page.keyboard.press('Enter');
        await page.getByLabel('Note for the client').fill('Pay\nsoon');
        await page.getByRole('button', { name: 'Send to' }).click();
        await page.getByRole('link', { name: 'a.pdf' }).waitFor();
        const sent = { title: '<i>November', note: 'Pay\nsoon', state: 'closed', documents: 2 };
        t.has(await listed(), { length: 1, 0: sent });
        t.equal(await page.getByLabel('Title for the client').inputValue(), '');

        await page.setInputFiles('[name=files]', [file('a.pdf'), file('b.pdf')]);
        await page.getByLabel('Note for the client').fill('Pay later');
        await page.getByRole('button', { name: 'Send to' }).press('Enter');
        await page.getByText('its title and note are unchanged').nth(1).waitFor();
        if (javaScriptEnabled) {
          await page.getByText('Sent before: 2.').waitFor();
          t.equal(await page.getByLabel('Note for the client').inputValue(), 'Pay later');
          t.equal(await page.locator('.uploads:focus').count(), 1, 'Tab goes on from the list');
        }
        t.has(await listed(), { length: 1, 0: sent }, 'a repeat lists no empty sending');

        await page.goto(`/console/clients/${code}`);
        await page.getByRole('link', { name: 'a.pdf' }).click();
        await page.getByText('Change the title').click();
        await page.getByLabel('Note for the client').fill('');
        await page.getByRole('button', { name: 'Save' }).click();
        await page.getByText('Pay soon').first().waitFor({ state: 'detached' });
        t.has(await listed(), [{ ...sent, note: null }]);
        await page.close();
      },
    );
  }
}
