import t from 'tap';
import { launchBrowser } from '../../support/browser.ts';
import { startStack } from '../../support/stack.ts';
import { monthEnd } from './month-end.ts';

const stack = await startStack(t);
const browser = await launchBrowser(t);
// After those two, which each set a shorter one.
t.setTimeout(1_800_000);

await t.test('an office sends 2,000 files to 300 clients through the console', (t) => {
  t.setTimeout(1_800_000);
  return monthEnd(t, stack, browser, { clients: 300, files: 2_000, fileBytes: 20_000 });
});
