import { createHash, randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Browser } from 'playwright-core';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { freshTalonWith } from '../cli/run-talon.ts';
import { pageFaults } from '../support/accessibility.ts';
import { signIn } from '../support/console.ts';
import { filesOf, hashOf, inDays, messageWith, tapOn } from '../support/incoming.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { askForSignInLink } from '../support/web-inbox.ts';

const PHONE = { viewport: { width: 360, height: 740 } };
const LONG_MS = 600_000;

async function hashOfFile(path: string) {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

export async function checkMonthOfFiles(
  t: Test,
  stack: Stack,
  browser: Browser,
  { clients, megabytes },
) {
  const { api, database } = stack;
  const dir = await temporaryDir(heldBy(t));
  const all = [];
  for (let at = 0; at < clients; at++) {
    const [code, chat] = [`month-${at}`, stack.chat(6_400_000 + at)];
    await api.post('/clients', { code, name: `Monthly Client ${at}` });
    await chat.send(`/start ${(await api.post(`/clients/${code}/invitations`)).body.code}`);
    all.push({ code, chat });
  }
  const [inBot, onWeb, late] = all;
  const desk = await (await signIn(stack, 'sender')).page(browser, PHONE);
  const photos = [randomBytes(90_000), randomBytes(80_000), randomBytes(70_000)];
  const large = join(dir, 'Bank statement.zip');
  await writeFile(large, '');
  for (let at = 0; at < megabytes; at += 10) await appendFile(large, randomBytes(10_000_000));

  await t.test(`staff ask ${clients} clients with one press`, async (t) => {
    await desk.goto('/console/requests/new');
    await desk.getByLabel('Title').fill('Documents for January');
    await desk.getByLabel('What to send').fill('1. Bank statement\n\n2. Sales acts\n- Receipts');
    await desk.getByLabel('Due').fill(inDays(7));
    await desk.getByRole('searchbox').fill('monthly');
    await desk.locator('[data-tick=on]').click();
    t.same(await pageFaults(desk), []);
    await desk.getByRole('button', { name: 'Ask', exact: true }).click();
    await desk.getByText(`Clients asked: ${clients}.`).waitFor();
    for (const { chat } of all)
      await messageWith(chat, /asks you for files[^]*Documents for January/);
  });

  await t.test('one answers in the bot with an album', async (t) => {
    const { chat, code } = inBot;
    await tapOn(chat, await messageWith(chat, 'asks you for files'), 'Receipts');
    for (const photo of photos)
      await chat.sendFile('x.jpg', photo, '', { as: 'photo', media_group_id: 'receipts' });
    await messageWith(chat, 'The office has your files: 3');
    t.match(await filesOf(stack, code, 3), Array(3).fill({ itemName: 'Receipts' }));
  });

  await t.test(`one answers on the web with ${megabytes} MB, which is cut twice`, async (t) => {
    const phone = await browser.newPage(PHONE);
    phone.setDefaultTimeout(LONG_MS);
    await phone.goto(await askForSignInLink(onWeb.chat));
    await phone.locator('main').getByRole('button').click();
    await phone.getByRole('link', { name: 'Send files', exact: true }).first().waitFor();
    t.same(await pageFaults(phone), []);
    await phone.getByRole('link', { name: 'Send files', exact: true }).first().click();
    const network = await phone.context().newCDPSession(phone);
    await network.send('Network.enable');
    const throttle = (uploadThroughput: number) =>
      network.send('Network.emulateNetworkConditions', {
        offline: false,
        latency: 0,
        downloadThroughput: -1,
        uploadThroughput,
      });
    const offsets = [];
    phone.on(
      'request',
      (request) =>
        request.method() === 'PATCH' && offsets.push(Number(request.headers()['upload-offset'])),
    );
    const received = (share: number) =>
      waitFor(
        () =>
          database.exists(
            sql.unsafe`select from client_uploads where received_bytes > ${share}::float8 * size_bytes and size_bytes = ${megabytes * 1e6} and not is_whole`,
          ),
        `${share} of the file`,
        LONG_MS,
      );
    async function send() {
      await phone.getByLabel('Files or photos').setInputFiles(large);
      await phone.getByRole('button', { name: 'Send', exact: true }).click();
    }

    await throttle(Math.min(60e6, (megabytes * 1e6) / 6));
    await send();
    await received(0.3);
    t.ok((await phone.getByRole('progressbar').evaluate((bar: any) => bar.value)) > 0.25);
    const refused = phone.waitForResponse(
      (answer) => answer.request().method() === 'HEAD' && !answer.ok(),
      { timeout: LONG_MS },
    );
    await stack.stop('inbox', 'SIGKILL');
    await refused;
    await stack.start('inbox');
    await received(0.6);
    phone.on('dialog', (dialog) => dialog.accept());
    await phone.reload();
    await phone.getByText(/\d\d% sent/).waitFor();
    t.same(await pageFaults(phone), []);
    await throttle(-1);
    await send();
    await phone.getByText('Sent to the office: 1.').waitFor();
    t.equal(offsets.filter((offset) => offset === 0).length, 1, 'it never began again');
    t.match(await filesOf(stack, onWeb.code, 1, LONG_MS), [
      { itemName: 'Bank statement', size: megabytes * 1e6 },
    ]);
  });

  await t.test('one is reminded, from the board', async (t) => {
    await desk.goto(`/console/board?client=${late.code}`);
    await desk.getByRole('link', { name: 'Documents for January' }).click();
    await desk.getByRole('button', { name: 'Remind now' }).click();
    await messageWith(late.chat, 'Reminder: the office is waiting for files');
    await waitFor(async () => {
      await desk.goto(`/console/board?client=${late.code}`);
      return (await desk.locator('main').innerText()).includes('0 of 3 answered, reminded once');
    }, 'the board');
    await desk.goto('/console/incoming');
    t.same(await pageFaults(desk), []);
  });

  await t.test('staff pull the folder, with equal hashes', async (t) => {
    const { key } = (
      await api.post('/keys', {
        name: 'Pull',
        role: 'sender',
        clients: all.map(({ code }) => code),
      })
    ).body;
    const talon = freshTalonWith({ TALON_URL: stack.publicUrl, TALON_API_KEY: key });
    const { saved } = JSON.parse(
      (await talon('--json', 'incoming', 'pull', join(dir, 'pulled'))).stdout,
    );
    const paths = saved.map(({ path }) => path).sort();
    t.match(paths, [
      /^month-0\/photo-/,
      /^month-0\/photo-/,
      /^month-0\/photo-/,
      'month-1/Bank statement.zip',
    ]);
    const hashes = await Promise.all(paths.map((path) => hashOfFile(join(dir, 'pulled', path))));
    t.same(hashes.sort(), [...photos.map(hashOf), await hashOfFile(large)].sort());
  });

  await t.test(
    'the console sends a large file by tus, and does not send it again after a question',
    async (t) => {
      const file = join(dir, 'scan.pdf');
      await writeFile(file, randomBytes(20_000_000));
      await api.upload(late.code, 'scan.pdf', 'an earlier one');
      await desk.goto(`/console/clients/${late.code}`);
      const patches = [];
      desk.on('request', (request) => request.method() === 'PATCH' && patches.push(request.url()));
      await desk.locator('input[type=file]').setInputFiles(file);
      await desk.getByRole('button', { name: /^Send to/ }).click();
      await desk.getByRole('button', { name: /^Replace/ }).click();
      await desk.getByText('Sent: 1.').waitFor();
      t.equal(
        (await api.get(`/documents?client=${late.code}`)).body.documents[0].sha256,
        await hashOfFile(file),
      );
      t.equal(patches.length, 1);
      const hashed = await desk.evaluate(`(async () => {
      const { hashFiles } = await import(new URL('hash-files.js', document.querySelector('script').src));
      const file = new File([new Uint8Array(17_000_001).fill(7)], 'x', { lastModified: 0 });
      file.arrayBuffer = () => Promise.reject(new Error('read whole'));
      const entry = { open: async () => file };
      await hashFiles([entry], { onProgress() {}, onWait() {} });
      return entry.sha256;
    })()`);
      t.equal(hashed, hashOf(Buffer.alloc(17_000_001, 7)), 'and hashes a large file in pieces');
    },
  );
}
