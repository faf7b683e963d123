import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { chooseFolder, printedText } from '../../support/browser.ts';
import { signIn } from '../../support/console.ts';
import { tapForLink } from '../../support/deliveries.ts';
import { writeFolder } from '../../support/folder.ts';
import type { Stack } from '../../support/stack.ts';
import { download, sha256 } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';

const PATIENCE_MS = 1_200_000;

interface Size {
  clients: number;
  files: number;
  fileBytes: number;
}

/** Every client has files of the same names, so only its folder's name tells whose a file is. */
function makeOffice(size: Size) {
  const clients = Array.from({ length: size.clients }, (_, n) => ({
    code: `0277${String(n + 1).padStart(6, '0')}`,
    name: `ООО "Пример; ${n + 1}"`,
    // The second is misspelt, so Talon has to ask.
    folder: n === 1 ? 'Приммер 2' : [`Пример ${n + 1}`, `ПРИМЕР ${n + 1}, ООО`][n % 2],
    telegramId: 6_000_000_000 + n,
  }));
  const files = Array.from({ length: size.files }, (_, n) => {
    const { code, folder } = clients[n % size.clients];
    const round = Math.floor(n / size.clients) + 1;
    const name = `Акт №${round} от 31.03.2026.pdf`;
    return { code, name, path: `${folder}/${name}`, bytes: randomBytes(size.fileBytes) };
  });
  const rows = clients.map(({ code, name }) => `${code};"${name.replaceAll('"', '""')}"`);
  const csv = ['\ufeffСписок клиентов;', ';', 'ИНН;НАИМЕНОВАНИЕ', ...rows, ';', ''].join('\r\n');
  return { clients, files, csv };
}

/** The last client has no account, and the first half of them download one document each. */
export async function monthEnd(t: Test, stack: Stack, browser: Browser, size: Size) {
  const { api, database } = stack;
  const { clients, files, csv } = makeOffice(size);
  const page = await (await signIn(stack, 'sender', 'Accountant')).page(browser);
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => t.fail(error.message));

  await page.goto('/console/import');
  const table = { name: 'Клиенты.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) };
  await page.getByLabel('CSV file').setInputFiles(table);
  await page.getByRole('button', { name: `Add new clients: ${size.clients}` }).click();
  await page.getByText(`Clients added: ${size.clients}.`).waitFor();
  for (const { code, telegramId } of clients.slice(0, -1)) {
    const invitation = await api.post(`/clients/${code}/invitations`);
    await stack.chat(telegramId).send(`/start ${invitation.body.code}`);
  }

  const folder = await writeFolder(join(stack.dir, 'Month end'), {
    ...Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])),
    [`${clients[0].folder}/empty.pdf`]: '',
    'scan.pdf': 'for nobody in particular',
  });
  await page.goto('/console/batches/new');
  await chooseFolder(page, '[name=files]', folder);
  await page.getByText('There is nothing to send.').waitFor();
  const named = size.clients - 1;
  await page.getByText(`These ${named} folders look like these ${named} clients`).waitFor();
  // The month's only two decisions: a tick and a press.
  await page.getByRole('group', { name: clients[1].folder }).getByLabel(clients[1].code).check();
  await page.getByRole('button', { name: `Confirm the ticked folders: ${size.clients}` }).click();
  const group = (title: string) => page.locator('#plan > details', { hasText: title }).innerText();
  t.match(await group('Held: 1'), 'scan.pdf');
  t.match(await group('Refused: 1'), /empty\.pdf.*is empty/s);
  t.equal(await page.innerText('#send'), `Send (files: ${size.files}, clients: ${size.clients})`);
  await page.click('#send');
  await page.locator('[role=timer]').waitFor();
  const batch = page.url().split('/').at(-1)!;
  await database.query(sql.unsafe`update batches set release_at = now() where id = ${batch}`);
  const isReleased = async () => (await api.get(`/batches/${batch}`)).body.state === 'released';
  await waitFor(isReleased, 'the release', PATIENCE_MS);

  const documents: any[] = [];
  for (const { code } of clients) {
    documents.push(...(await api.get(`/documents?client=${code}`)).body.documents);
  }
  t.same(
    documents.map((d) => `${d.client} ${d.clientName} ${d.name} ${d.sha256}`).sort(),
    files
      .map(({ code, name, bytes }) => {
        const client = clients.find((each) => each.code === code)!;
        return `${code} ${client.name} ${name} ${sha256(bytes)}`;
      })
      .sort(),
    'each client has their own files, once, and no others',
  );

  const takers = clients.slice(0, size.clients / 2);
  const taken = takers.map(({ code }) => documents.find(({ client }) => client === code));
  const received = [];
  for (const [n, { telegramId }] of takers.entries()) {
    const { url } = await tapForLink(stack.chat(telegramId), `doc:${taken[n].id}`);
    received.push(sha256(await download(url)));
  }
  t.same(
    received,
    taken.map((document) => document.sha256),
  );

  const unreachable = files.filter(({ code }) => code === clients.at(-1)!.code).length;
  const notified = size.files - takers.length - unreachable;
  await page.reload();
  await page.getByRole('link', { name: 'Who has got theirs' }).click();
  const progress = page.locator('#progress');
  await progress.getByText(`Collected: ${takers.length} of ${size.files}`).waitFor();
  await progress.getByRole('link', { name: `Notified ${notified}`, exact: true }).waitFor();
  await progress.getByRole('link', { name: `No account ${unreachable}`, exact: true }).click();
  await page.waitForURL(/stage=no-account/);
  t.equal(await page.locator('#rows tbody tr').count(), unreachable);
  t.equal(await page.locator('#rows tr', { hasText: clients.at(-1)!.code }).count(), unreachable);

  const [recalled] = taken;
  await page.goto(`/console/board/documents?batch=${batch}&stage=sent&client=${recalled.client}`);
  await page.getByRole('link', { name: recalled.name }).click();
  await page.getByRole('link', { name: 'Recall' }).click();
  await page.getByText('already been downloaded').waitFor();
  await page.getByRole('button', { name: 'Recall' }).click();
  await page.getByRole('link', { name: 'Delivery record' }).click();
  await page.waitForURL(/\/record$/);
  const printed = await printedText(page);
  t.equal(printed.split('\f').length - 1, 1, 'the record is one page');
  for (const fact of [
    recalled.sha256,
    `${takers[0].name} (${takers[0].code})`,
    `${takers[0].telegramId}`,
    'handed over every byte',
    'The office took the document back',
  ]) {
    t.match(printed.replace(/\s+/g, ' '), fact);
  }
  const { counts } = (await api.get(`/board/progress?batch=${batch}`)).body;
  t.has(counts, { recalled: 1, sent: takers.length - 1, notified, 'no-account': unreachable });

  const april = await writeFolder(
    join(stack.dir, 'Next month'),
    Object.fromEntries(files.map(({ path }) => [path.replace('31.03', '30.04'), path])),
  );
  await page.goto('/console/batches/new');
  await chooseFolder(page, '[name=files]', april);
  t.equal(
    await page.innerText('#plan .actions > :last-child'),
    `Send (files: ${size.files}, clients: ${size.clients})`,
    'the second month takes no decision',
  );
  await page.close();
}
