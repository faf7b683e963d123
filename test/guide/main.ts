// `npm run guide`: makes the guide's pictures, by going through a month end in each language.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { samplePdf } from '../../infra/local/samples/pdf.ts';
import {
  PICTURE_SIZE,
  pictureName,
  type Step,
} from '../../services/office/console/guide/month-wording.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import type { Language } from '../../services/platform/text/language.ts';
import { chooseFolder, launchBrowser } from '../support/browser.ts';
import { signIn } from '../support/console.ts';
import { tapForLink } from '../support/deliveries.ts';
import { writeFolder } from '../support/folder.ts';
import { filesOf, inDays } from '../support/incoming.ts';
import { startStack } from '../support/stack.ts';
import { download } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { SAMPLES } from './samples.ts';

const PICTURES = packagePath('services/office/console/assets/guide');
const MARGIN = 16;

const lifetimeOf = (held: AsyncDisposableStack) => ({
  teardown: (step: () => unknown) => held.defer(async () => void (await step())),
});

/** The page from the top of an element down. Playwright itself writes no WebP. */
async function capture(page: Page, from: string): Promise<Buffer> {
  await page.evaluate(`document.body.style.paddingBottom = '100vh'; document.activeElement.blur()`);
  const top = await page
    .locator(from)
    .first()
    .evaluate((it) => it.getBoundingClientRect().top + scrollY);
  const session = await page.context().newCDPSession(page);
  const { data } = await session.send('Page.captureScreenshot', {
    format: 'webp',
    quality: 75,
    captureBeyondViewport: true,
    clip: { x: 0, y: Math.max(0, top - MARGIN), ...PICTURE_SIZE, scale: 1.25 },
  });
  return Buffer.from(data, 'base64');
}

async function makePictures(browser: Browser, language: Language) {
  const samples = SAMPLES[language];
  await using held = new AsyncDisposableStack();
  const stack = await startStack(lifetimeOf(held), {
    mediaOff: true,
    office: { name: samples.office, language },
    policies: { batches: { undoWindow: '1s' }, notices: { quietFor: '0s' } },
  });
  const { api } = stack;
  const member = await signIn(stack, 'sender', samples.member);
  const page = await member.page(browser, { viewport: PICTURE_SIZE, locale: language });
  const picture = async (step: Step, from: string) =>
    writeFile(join(PICTURES, pictureName(step, language)), await capture(page, from));

  const clients = samples.clients.map((name, n) => ({
    name,
    code: `${101 + n}0`,
    chat: stack.chat(7_000 + n),
  }));
  const user = { language_code: language, from: { first_name: samples.account } };
  const files = {};
  for (const [n, { name, code, chat }] of clients.entries()) {
    await api.post('/clients', { code, name });
    await api.post(`/clients/${code}/responsible`, { responsible: member.staff.id });
    const { body } = await api.post(`/clients/${code}/invitations`);
    await chat.send(`/start ${body.code}`, user);
    const folder = n === clients.length - 1 ? samples.folder : code;
    for (const file of samples.documents)
      files[`${folder}/${file}`] = samplePdf(code, [file], 90_000);
  }

  await page.goto('/console/batches/new');
  await picture('folder', 'h1');
  await chooseFolder(
    page,
    '[name=files]',
    await writeFolder(join(stack.dir, samples.month), files),
  );
  await page.locator('#send').waitFor();
  await picture('plan', '#plan');
  await page.getByRole('button', { name: /: 1$/ }).click();
  await page.locator('#send', { hasText: String(Object.keys(files).length) }).click();

  const rowsAt = async (stage: string) => (await api.get(`/board?stage=${stage}`)).body.documents;
  await waitFor(
    async () => (await rowsAt('notified')).length === Object.keys(files).length,
    'notices',
  );
  for (const [n, { code, chat }] of clients.entries()) {
    const { documents } = (await api.get(`/documents?client=${code}`)).body;
    for (const { id } of documents.slice(n))
      await download((await tapForLink(chat, `doc:${id}`)).url);
  }
  await waitFor(async () => (await rowsAt('sent')).length === 6, 'the downloads');
  await page.goto('/console/board');
  await picture('board', '#rows');
  await page.goto('/console');
  await picture('behind', 'h1');

  await page.goto('/console/requests/new');
  await page.fill('[name=title]', samples.request);
  await page.fill('[name=items]', samples.items.join('\n'));
  await page.fill('[name=due]', inDays(10));
  await picture('ask', 'h1');

  for (const [n, item] of samples.items.entries()) {
    await clients[n].chat.sendFile(`${item}.pdf`, samplePdf('Sample', [item], 200_000));
    await filesOf(stack, clients[n].code, 1);
  }
  // Each update renames the account, and only a message can say to what.
  for (const { chat } of clients) await chat.send('/help', user);
  await page.goto('/console/incoming');
  await picture('incoming', 'h1');
}

await using held = new AsyncDisposableStack();
await mkdir(PICTURES, { recursive: true });
const browser = await launchBrowser(lifetimeOf(held));
for (const language of Object.keys(SAMPLES) as Language[]) await makePictures(browser, language);
