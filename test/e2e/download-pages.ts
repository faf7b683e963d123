import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import type { Test } from 'tap';
import { isFirefox, saveDownload } from '../support/browser.ts';
import { addDocument, tapForLink } from '../support/deliveries.ts';
import type { Stack } from '../support/stack.ts';
import { sha256 } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';

/** A bad network: it carries everything, but drops the first connection that passes `bytes`. */
async function cuttingRelay(t: Test, publicUrl: string, bytes: number) {
  let hasCut = false;
  const relay = createServer((client) => {
    const server = connect(Number(new URL(publicUrl).port), '127.0.0.1');
    client.pipe(server).pipe(client);
    const drop = () => [client, server].forEach((socket) => socket.destroy());
    for (const socket of [client, server]) socket.on('error', drop);
    server.on('data', () => {
      if (hasCut || server.bytesRead < bytes) return;
      hasCut = true;
      drop();
    });
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  t.teardown(() => void relay.close());
  return `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
}

export async function downloadPages(t: Test, stack: Stack, browser: Browser) {
  const { code, chat } = await stack.boundClient({ language_code: 'en' });

  async function linked(size: number, name?: string) {
    const document = await addDocument(stack, code, size, name);
    return { document, ...(await tapForLink(chat, `doc:${document.id}`)) };
  }

  async function open(t: Test, url: string, options: BrowserContextOptions = {}) {
    const context = await browser.newContext({ locale: 'en-GB', ...options });
    context.setDefaultTimeout(120_000);
    t.teardown(() => context.close());
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  // This page is left alone while the other tests run.
  const idle = { ...(await linked(100)), page: await open(t, 'about:blank') };
  const [requests, complaints]: string[][] = [[], []];
  idle.page.on('request', (request) => requests.push(request.url()));
  idle.page.on('console', (line) => complaints.push(line.text()));
  await idle.page.goto(idle.url);
  const tenSeconds = sleep(10_000);

  await t.test('the button saves the file, and the second try is refused', async (t) => {
    const { document, url } = await linked(200_000);
    const page = await open(t, url);
    t.same(await saveDownload(page), { name: document.name, sha256: sha256(document.bytes) });
    await page.getByText('The download has begun').waitFor();
    await document.journalled('sent');
    await page.goto(url);
    t.equal(await page.getByRole('heading').innerText(), 'This link has been used');
    t.equal(await page.getByRole('button').count(), 0);
  });

  await t.test(
    'without JavaScript, a name is the same in the bot, on the page and on disk',
    async (t) => {
      const { document, url, message } = await linked(40_000, 'Счёт №7, ООО "Ромашка" 100%.pdf');
      const page = await open(t, url, {
        javaScriptEnabled: false,
        viewport: { width: 320, height: 640 },
      });
      t.match(message.text, document.name);
      t.equal(await page.getByRole('heading').innerText(), document.name);
      // The browser itself puts `_` for the characters that Windows forbids in a file's name,
      // and Firefox for `%` too.
      t.same(await saveDownload(page), {
        name: document.name.replaceAll(isFirefox(browser) ? /["%]/g : /"/g, '_'),
        sha256: sha256(document.bytes),
      });
    },
  );

  async function openOnBadNetwork(t: Test) {
    const { document, url } = await linked(30_000_000);
    const relay = await cuttingRelay(t, stack.publicUrl, 8_000_000);
    return { document, page: await open(t, url.replace(stack.publicUrl, relay)) };
  }

  if (isFirefox(browser)) {
    // Firefox leaves a cut download to its user.
    await t.test('a cut download is had whole from the same page, for one retry', async (t) => {
      const { document, page } = await openOnBadNetwork(t);
      await t.rejects(saveDownload(page), /download\.path/);
      await waitFor(async () => (await document.standing()) === 'free 1', 'the link to be free');
      await page.reload();
      t.equal((await saveDownload(page)).sha256, sha256(document.bytes));
      t.equal((await document.journalled('sent')).length, 1);
      t.equal(await document.standing(), 'spent 1');
    });
  } else {
    await t.test('a cut download resumes by itself, at the cost of no retry', async (t) => {
      const { document, page } = await openOnBadNetwork(t);
      t.equal((await saveDownload(page)).sha256, sha256(document.bytes));
      t.equal((await document.journalled('sent')).length, 1);
      t.equal((await document.events('claimed')).length, 1);
      t.equal(await document.standing(), 'spent 0');
    });
  }

  await t.test('a page left open for 10 s asks for nothing more, and burns nothing', async (t) => {
    await tenSeconds;
    t.same([requests, complaints], [[idle.url], []]);
    t.equal(await idle.document.standing(), 'free 0');
  });
}
