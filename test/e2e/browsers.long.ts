import t from 'tap';
import { monthEnd } from '../office/console/month-end.ts';
import { launchBrowser, launchFirefox } from '../support/browser.ts';
import { startStack } from '../support/stack.ts';
import { downloadPages } from './download-pages.ts';
import { threeTaps } from './three-taps.ts';

const stack = await startStack(t, { policies: { notices: { quietFor: '0s' } } });

await t.test('Firefox', async (t) => {
  const firefox = await launchFirefox(t);
  await t.test('the download pages', (t) => downloadPages(t, stack, firefox));
  await t.test('a month end', (t) =>
    monthEnd(t, stack, firefox, { clients: 6, files: 20, fileBytes: 2_000 }),
  );
});

await t.test('Chromium', async (t) => {
  const chromium = await launchBrowser(t, { desktop: true });
  await t.test('the download pages', (t) => downloadPages(t, stack, chromium));
  await t.test('seven documents take three taps', (t) => threeTaps(t, stack, chromium));
});
