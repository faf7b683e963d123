import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** What axe-core finds serious or critical on the page as it stands. */
export async function seriousFaults(page: Page): Promise<string[]> {
  // The page's Content-Security-Policy would refuse a script element, but not the debugger.
  await page.evaluate(axe.source);
  const { violations }: axe.AxeResults = await page.evaluate(
    `axe.run({ resultTypes: ['violations'] })`,
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** A control that Tab passes over, or a thing that looks clickable and is no control. */
const OUT_OF_KEYBOARD_REACH = `(() => {
  const CONTROL = 'a[href], button, input, select, textarea, summary';
  const isReachable = (control) => control.disabled || (control.tabIndex >= 0 && (control.focus(), document.activeElement === control));
  return [...document.body.querySelectorAll('*')]
    .filter((node) => node.checkVisibility())
    .filter((node) => node.matches(CONTROL)
      ? !isReachable(node)
      : getComputedStyle(node).cursor === 'pointer' && !node.closest(CONTROL + ', label'))
    .map((node) => 'not by keyboard: ' + node.outerHTML.slice(0, 200));
})()`;

/** The same, and whatever needs a mouse or is wider than the screen. */
export async function pageFaults(page: Page): Promise<string[]> {
  const isWide = await page.evaluate('document.documentElement.scrollWidth > innerWidth');
  return [
    ...(await seriousFaults(page)),
    ...(await page.evaluate<string[]>(OUT_OF_KEYBOARD_REACH)),
    ...(isWide ? ['wider than the screen'] : []),
  ];
}
