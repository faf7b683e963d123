import { readFile } from 'node:fs/promises';
import type { Browser } from 'playwright-core';
import type { Test } from 'tap';
import { postJson } from '../support/api.ts';
import { addSending, listing } from '../support/sendings.ts';
import type { Stack } from '../support/stack.ts';
import { contentsOf } from '../support/zip.ts';

/** In the simulator's chat, at phone width: "Download all", the link, and the page's button. */
export async function threeTaps(t: Test, stack: Stack, browser: Browser) {
  const { code, telegramId } = await stack.boundClient({ language_code: 'en' });
  const label = { en: 'Client', ru: 'Клиент' };
  const people = [{ id: telegramId, label, about: label }];
  await postJson(`${stack.simulatorUrl}/tour`, { officeName: stack.office.name, people });
  const { documents } = await addSending(stack, code, Array(7).fill(20_000), { title: 'November' });
  const context = await browser.newContext({
    locale: 'en-GB',
    viewport: { width: 375, height: 700 },
  });
  context.setDefaultTimeout(120_000);
  t.teardown(() => context.close());
  const chat = await context.newPage();
  await chat.goto(stack.simulatorUrl);

  await chat.getByRole('button', { name: 'Download all' }).click();
  const [page] = await Promise.all([
    context.waitForEvent('page'),
    chat.getByRole('link', { name: 'Download' }).click(),
  ]);
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button').click(),
  ]);

  t.equal(saved.suggestedFilename(), 'November.zip');
  t.same(await contentsOf(await readFile(await saved.path())), listing(documents));
  for (const document of documents) {
    await document.journalled('sent');
    t.match((await stack.api.get(`/documents/${document.id}/record`)).body, { stage: 'sent' });
  }
}
