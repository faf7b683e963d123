import { execa } from 'execa';
import { chromium, type Browser } from 'playwright-core';
import { heldBy, type Lifetime } from './lifetime.ts';

/** The `chromium` on PATH, headless, closed when the test ends. */
export async function launchBrowser(t: Lifetime, args: string[] = []): Promise<Browser> {
  const { stdout: executablePath } = await execa('sh', ['-c', 'command -v chromium']);
  const browser = await chromium.launch({
    executablePath,
    // Chromium names a saved file in the locale's encoding.
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      ...args,
    ],
  });
  heldBy(t).defer(() => browser.close());
  return browser;
}
