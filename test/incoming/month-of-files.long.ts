import t from 'tap';
import { launchBrowser } from '../support/browser.ts';
import { startStack } from '../support/stack.ts';
import { checkMonthOfFiles } from './month-of-files.ts';

t.setTimeout(1_800_000);
await checkMonthOfFiles(t, await startStack(t), await launchBrowser(t), {
  clients: 300,
  megabytes: 1_000,
});
