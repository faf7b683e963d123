import type { Browser } from 'playwright-core';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { PAGES } from '../../../services/office/console/pages.ts';
import { pageFaults } from '../../support/accessibility.ts';
import type { Member } from '../../support/console.ts';
import type { Stack } from '../../support/stack.ts';
import { addClientsFiles } from './clients-files.ts';

/** These answer a script, or give a file. */
const NOT_PAGES = [
  '/batches/clients',
  '/batches/clients/{code}',
  '/board/export',
  '/documents/{id}/proof',
  '/sendings/{id}/proof',
];

const GETS = PAGES.filter(({ method }) => method === 'get').map(({ path }) => path);
const patternOf = (address: string) => {
  const path = new URL(address).pathname.slice('/console'.length);
  return GETS.find((pattern) => new RegExp(`^${pattern.replace(/{\w+}/g, '[^/]+')}$`).test(path));
};

/** Follows the console's own links to one page of each kind, with what the other tests have left. */
export async function everyPage(t: Test, stack: Stack, browser: Browser, member: Member) {
  const root = `${stack.publicUrl}/console`;
  const page = await member.page(browser, { viewport: { width: 360, height: 740 } });
  t.teardown(() => page.context().close());
  const { code: sender, request } = await addClientsFiles(stack);
  await stack.database.query(sql.unsafe`insert into pause (backup_at) values (now())`);
  const [{ code }] = (await stack.api.get('/clients')).body.clients;
  await member.post(`/clients/${code}/follow-up`, { note: 'No answer' });
  await member.post('/subscriptions', { url: `${stack.simulatorUrl}/unused`, types: 'restored' });
  const { path: made } = await member.submit('/keys', { name: 'Shown', role: 'viewer' });

  const seen = new Set(NOT_PAGES);
  // A filter is not followed, and only a round's own list offers to cancel it.
  const filled = [
    `/requests/${request.id}`,
    `/requests?round=${request.round}`,
    '/incoming?state=all',
  ];
  const found = new Set(['', made, ...filled].map((path) => root + path));
  const linksOf = async (address: string) => {
    const { body } = await member.get(address.slice(root.length));
    for (const [, href] of String(body).matchAll(/href="(\/console[^"#?]*)"/g))
      found.add(stack.publicUrl + href);
  };
  for (const address of found) {
    const pattern = patternOf(address);
    if (pattern === undefined || NOT_PAGES.includes(pattern)) continue;
    if (GETS.some((each) => !seen.has(each))) await linksOf(address);
    if (seen.has(pattern)) continue;
    seen.add(pattern);
    t.equal((await page.goto(address))!.status(), 200, pattern);
    await page.evaluate(
      `for (const fold of document.querySelectorAll('details')) fold.open = true`,
    );
    t.same(await pageFaults(page), [], pattern);
  }
  t.same(
    GETS.filter((pattern) => !seen.has(pattern)),
    [],
    'links lead to every page',
  );
  await stack.database.query(sql.unsafe`delete from pause`);

  await page.goto(`${root}/clients/${sender}`);
  t.same(await pageFaults(page), [], 'a client who has sent files');

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${root}/board`);
  t.same(await pageFaults(page), [], 'in the dark scheme');
  await page.context().clearCookies();
  await page.goto(root);
  t.same(await pageFaults(page), [], 'signed out');
}
