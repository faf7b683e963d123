import t from 'tap';
import { launchBrowser } from '../support/browser.ts';
import { startClamd } from '../support/clamd.ts';
import { startStack } from '../support/stack.ts';
import { checkInBot } from './in-bot.ts';
import { checkMonthOfFiles } from './month-of-files.ts';
import { checkOnWeb } from './on-web.ts';
import { checkRequests } from './requests.ts';
import { checkForStaff } from './for-staff.ts';
import { checkResumable } from './resumable.ts';
import { checkScanner } from './scanner.ts';

t.setTimeout(600_000);
const policies = {
  notices: { quietFor: '0s' },
  incoming: {
    maxSize: '100MB',
    perDay: { files: 12, size: '300MB' },
    perClient: '150MB',
    keepFree: '0B',
  },
};
const clamd = await startClamd(t);
const stack = await startStack(t, { policies, clamd: clamd.address, keeper: true, mediaOff: true });

await Promise.all(
  [checkInBot, checkOnWeb, checkRequests, checkForStaff].map((check) => check(t, stack)),
);
await checkScanner(t, stack, clamd);
await checkResumable(t, stack);
await checkMonthOfFiles(t, stack, await launchBrowser(t), { clients: 12, megabytes: 80 });
