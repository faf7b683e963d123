import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect, createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContextOptions, Page } from 'playwright-core';
import t from 'tap';
import { spawnDemo } from '../infra/demo-process.ts';
import { createApi } from '../support/api.ts';
import { launchBrowser } from '../support/browser.ts';
import { createChat } from '../support/chat.ts';
import { addDocument, tapForLink } from '../support/desk.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { sha256 } from '../support/visitor.ts';

const held = heldBy(t);
const demo = await spawnDemo(held, await temporaryDir(held), ['--unpaced']).ready();
const api = createApi(demo.publicUrl, demo.apiKey);
const browser = await launchBrowser(t);

const chat = createChat(demo.simulatorUrl, 42);
await api.post('/clients', { code: 'own', name: 'Example Client' });
await chat.send(`/start ${(await api.post('/clients/own/invitations')).body.code}`, {
  language_code: 'en',
});

async function linked(size: number, name?: string) {
  const document = await addDocument({ api } as any, 'own', size, name);
  return { document, ...(await tapForLink(chat, `doc:${document.id}`)) };
}

async function open(t: any, url: string, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ locale: 'en-GB', ...options });
  t.teardown(() => context.close());
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

async function save(page: Page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button').click(),
  ]);
  return {
    name: download.suggestedFilename(),
    sha256: sha256(await readFile(await download.path())),
  };
}

/** A bad network: it carries everything, but drops the first connection that passes `bytes`. */
async function cuttingRelay(t: any, bytes: number) {
  let hasCut = false;
  const relay = createServer((client) => {
    const server = connect(Number(new URL(demo.publicUrl).port), '127.0.0.1');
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

await t.test(
  'a newcomer goes from the invitation to a saved file, and the second try is refused',
  async (t) => {
    const chatPage = await open(t, demo.simulatorUrl);
    const follow = async (name: string) => {
      const link = chatPage.getByRole('link', { name });
      return (await Promise.all([chatPage.context().waitForEvent('page'), link.click()]))[0];
    };
    await chatPage.getByRole('link', { name: 'Open the invitation' }).click();
    await chatPage.getByRole('button', { name: /\.pdf/ }).first().click();
    const landing = await follow('Download');
    const saved = await save(landing);
    await landing.getByText('The download has begun').waitFor();
    const { documents } = (await api.get('/documents')).body;
    t.equal(saved.sha256, documents.find(({ name }: any) => name === saved.name).sha256);

    await chatPage.getByText('The server sent the whole file').waitFor();
    const again = await follow('Open the used link');
    t.equal(await again.getByRole('heading').innerText(), 'This link has been used');
    t.equal(await again.getByRole('button').count(), 0);
  },
);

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
    // Chromium itself puts `_` for the characters that Windows forbids in a file's name.
    t.same(await save(page), {
      name: document.name.replaceAll('"', '_'),
      sha256: sha256(document.bytes),
    });
  },
);

await t.test('Chromium resumes a cut download by itself, at the cost of no retry', async (t) => {
  const { document, url } = await linked(30_000_000);
  const page = await open(t, url.replace(demo.publicUrl, await cuttingRelay(t, 8_000_000)));
  t.equal((await save(page)).sha256, sha256(document.bytes));
  t.equal((await document.journalled('sent')).length, 1);
  t.equal((await document.events('claimed')).length, 1);
  t.equal(await document.standing(), 'spent 0');
});

await t.test(
  'a browser that sits on the page for 10 s asks for nothing more, and burns nothing',
  async (t) => {
    const { document, url } = await linked(100);
    const page = await open(t, 'about:blank');
    const [requests, complaints]: string[][] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (line) => complaints.push(line.text()));
    await page.goto(url);
    await sleep(10_000);
    t.same([requests, complaints], [[url], []]);
    t.equal(await document.standing(), 'free 0');
  },
);
