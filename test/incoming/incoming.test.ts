import t from 'tap';
import { startClamd } from '../support/clamd.ts';
import { startStack } from '../support/stack.ts';
import { checkInBot } from './in-bot.ts';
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

await t.test('in the bot', (t) => checkInBot(t, stack));
await t.test('on the web', (t) => checkOnWeb(t, stack));
await t.test('requests', (t) => checkRequests(t, stack));
await t.test('for staff', (t) => checkForStaff(t, stack));
await t.test('the scanner', (t) => checkScanner(t, stack, clamd));
await t.test('resumable uploads', (t) => checkResumable(t, stack));
