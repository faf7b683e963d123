import type { Browser } from 'playwright-core';
import type { Test } from 'tap';
import { seedClients, seedDocuments } from '../../bot/seed.ts';
import { seriousFaults } from '../../support/accessibility.ts';
import { signIn } from '../../support/console.ts';
import type { Stack } from '../../support/stack.ts';

type Site = Pick<Stack, 'api' | 'database' | 'publicUrl'>;

const SAVE = 'Note the call or put off';

/** From the home page to each action, on a phone's width and with keys alone. */
export async function followUpByKeyboard(t: Test, site: Site, browser: Browser) {
  const [{ clientId }] = await seedClients(site.database, 'keyboard', 1, 90_000);
  await seedDocuments(site.database, [clientId], 2, { oweNotices: false });
  const member = await signIn(site, 'sender');
  await site.api.post(`/staff/${member.staff.id}/clients`, { clients: ['keyboard-1'] });
  const page = await member.page(browser, { viewport: { width: 360, height: 740 } });
  async function press(name: string, report: string) {
    await page.getByRole('button', { name, exact: true }).press('Enter');
    await page.getByText(report).waitFor();
  }
  async function check(name: string) {
    await page.waitForLoadState();
    t.same(await seriousFaults(page), [], name);
    t.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), 'it fits');
  }

  await page.goto('/console');
  await check('home');
  await page.getByRole('link', { name: /and 1 more/ }).press('Enter');
  await press('Remind now', 'The reminder is on its way.');
  await page.getByLabel('What was said').fill('Will come on Friday');
  await page.getByLabel('Put off until').fill('2020-01-01');
  await press(SAVE, 'enter a date from tomorrow');
  const nextWeek = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);
  await page.getByLabel('Put off until').fill(nextWeek);
  await press(SAVE, 'The call is noted, and the client is put off.');
  t.equal(await page.getByText('Will come on Friday').count(), 1, 'the refusal kept the note');
  await press('Mark as handed over on paper', 'On paper, as staff state: 2');
  await check('the sending');
  await press('Undo the paper mark', '0 of 2');
  await press('Undo the put-off', 'The client is no longer put off.');
  await page.close();
}
