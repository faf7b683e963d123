import { readdir, readFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { chromium, firefox, type Browser, type Page } from 'playwright-core';
import { heldBy, type Lifetime } from './lifetime.ts';
import { sha256 } from './visitor.ts';

const START_DEADLINE_MS = 240_000;
// A browser names a saved file in the locale's encoding.
const env = { ...process.env, LC_ALL: 'C.UTF-8' };

const onPath = async (name: string) => (await execa('sh', ['-c', 'command -v "$0"', name])).stdout;

/**
 * Chromium, closed when the test ends. Its headless shell draws the same pages for less work.
 * `desktop` starts the whole browser, which has the download manager that people use.
 */
export async function launchBrowser(t: Lifetime, { desktop = false } = {}): Promise<Browser> {
  const browser = await chromium.launch({
    executablePath: await onPath(desktop ? 'chromium' : 'chromium-headless-shell'),
    env,
    timeout: START_DEADLINE_MS,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
  heldBy(t).defer(() => browser.close());
  return browser;
}

/** Beyond what Playwright turns off itself. */
const FIREFOX_PREFERENCES = {
  // The tests name servers by address, so only Firefox's own services would look a name up.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.update.enabled': false,
  'browser.region.network.url': '',
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
  'toolkit.telemetry.server': '',
  // Spare processes cost seconds to start.
  'dom.ipc.processPrelaunch.enabled': false,
  'browser.newtab.preload': false,
};

/** Debian's `firefox-esr`, which is not Playwright's patched build and so is driven by WebDriver BiDi. */
export async function launchFirefox(t: Lifetime): Promise<Browser> {
  const browser = await firefox.launch({
    channel: 'moz-firefox',
    executablePath: await onPath('firefox-esr'),
    env,
    timeout: START_DEADLINE_MS,
    firefoxUserPrefs: FIREFOX_PREFERENCES,
  });
  heldBy(t).defer(() => browser.close());
  return browser;
}

/** Presses a download page's button, and gives the name and the hash of the saved file. */
export async function saveDownload(page: Page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button').click(),
  ]);
  const bytes = await readFile(await download.path());
  return { name: download.suggestedFilename(), sha256: sha256(bytes) };
}

export const isFirefox = (browser: Browser) => browser.browserType().name() === 'firefox';

/** WebDriver BiDi cannot answer Firefox's folder picker, so there a script fills the input. */
export async function chooseFolder(page: Page, selector: string, folder: string) {
  if (!isFirefox(page.context().browser())) return page.setInputFiles(selector, folder);
  const files = [];
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const base64 = await readFile(path, 'base64');
    files.push({ name: entry.name, path: relative(dirname(folder), path), base64 });
  }
  await page.locator(selector).evaluate((input: any, files) => {
    const chosen = new DataTransfer();
    for (const { name, path, base64 } of files) {
      const file = new File([Uint8Array.fromBase64(base64)], name, { lastModified: 0 });
      chosen.items.add(Object.defineProperty(file, 'webkitRelativePath', { value: path }));
    }
    input.files = chosen.files;
    for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
  }, files);
}

/** The text of the page as printed on A4, with a form feed after each sheet. */
export async function printedText(page: Page) {
  // Playwright gives Firefox the number of inches where Firefox expects centimetres.
  const paper = isFirefox(page.context().browser())
    ? { width: '21in', height: '29.7in' }
    : { format: 'A4' };
  const { stdout } = await execa('pdftotext', ['-raw', '-', '-'], { input: await page.pdf(paper) });
  // Firefox prints `ffi` as one ligature.
  return stdout.replace(/[\ufb00-\ufb04]/g, (ligature) => ligature.normalize('NFKC'));
}
