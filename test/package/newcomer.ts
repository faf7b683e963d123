import type { Test } from 'tap';
import type { createApi } from '../support/api.ts';
import { launchBrowser, saveDownload } from '../support/browser.ts';

/** What the README tells a newcomer to do in the demo's chat. */
export async function newcomer(t: Test, chatUrl: string, api: ReturnType<typeof createApi>) {
  const context = await (await launchBrowser(t, { desktop: true })).newContext({ locale: 'en-GB' });
  context.setDefaultTimeout(120_000);
  const chat = await context.newPage();
  await chat.goto(chatUrl);
  const follow = async (name: string) => {
    const link = chat.getByRole('link', { name });
    return (await Promise.all([context.waitForEvent('page'), link.click()]))[0];
  };
  await chat.getByRole('link', { name: 'Open the invitation' }).click();
  await chat.getByRole('button', { name: /\.pdf/ }).first().click();
  const landing = await follow('Download');
  const saved = await saveDownload(landing);
  await landing.getByText('The download has begun').waitFor();
  const { documents } = (await api.get('/documents')).body;
  t.equal(saved.sha256, documents.find(({ name }: any) => name === saved.name).sha256);

  await chat.getByText('The server sent the whole file').waitFor();
  const again = await follow('Open the used link');
  t.equal(await again.getByRole('heading').innerText(), 'This link has been used');
  t.equal(await again.getByRole('button').count(), 0);
}
