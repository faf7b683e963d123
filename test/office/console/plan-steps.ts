import type { Page } from 'playwright-core';

export const press = (page: Page, name: string) => page.getByRole('button', { name }).click();
export const question = (page: Page, name: string) =>
  page.getByRole('group', { name, exact: true });
const planned = (page: Page) => page.locator('#plan:not([inert]) .heading').waitFor();

/** Presses something that makes a new plan, and waits for that plan. */
export async function replan(page: Page, act: () => Promise<unknown>) {
  await Promise.all([page.waitForResponse(/\/batches\/plan/), act()]);
  await planned(page);
}

/** Each file of one of the plan's sections, after its client's code if it has one. */
export const listed = (page: Page, verdict: string): Promise<string[]> =>
  page.evaluate(`[...document.querySelectorAll('#files-${verdict} .group li')].map((row) =>
    [row.closest('.group').dataset.client, row.firstChild.firstChild.textContent].join(' ').trim()).sort()`);

export const change = (page: Page, path: string) =>
  page.locator('.group li', { hasText: path }).getByRole('button').click();

export async function pickClient(page: Page, search: string, code: string) {
  await page.getByLabel('Client’s name or code').fill(search);
  await page.getByRole('dialog').getByRole('radio', { name: code }).check();
}

/** As from a file manager: the page gets the folder's entries, and no list of files. */
export async function drop(page: Page, folder: string) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 20, y: 20, data });
  }
}
