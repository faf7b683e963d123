import t from 'tap';
import { launchBrowser } from '../support/browser.ts';
import { startStack } from '../support/stack.ts';
import { checkMonthOfFiles } from './month-of-files.ts';

t.setTimeout(1_800_000);
const [stack, browser] = [await startStack(t), await launchBrowser(t)];
await t.test('a month of files', (t) =>
  checkMonthOfFiles(t, stack, browser, { clients: 300, megabytes: 1_000 }),
);
