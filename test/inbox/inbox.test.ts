import t from 'tap';
import { launchBrowser } from '../support/browser.ts';
import { startStack } from '../support/stack.ts';
import { checkDocuments } from './documents.ts';
import { checkPassInBrowser } from './in-browser.ts';
import { checkMailInBrowser } from './mail-in-browser.ts';
import { checkMailInvitations } from './mail-invitations.ts';
import { checkMailNotices } from './mail-notices.ts';
import { checkPasses } from './passes.ts';
import { checkPasskeys } from './passkeys.ts';
import { checkSessions } from './sessions.ts';

const stack = await startStack(t);
const browser = await launchBrowser(t);

await checkSessions(t, stack);
await checkMailInvitations(t, stack);
await checkMailNotices(t, stack);
await checkDocuments(t, stack);
await checkPasses(t, stack);
await t.test('a pass in a browser', (t) => checkPassInBrowser(t, stack, browser));
await t.test('mail in a browser', (t) => checkMailInBrowser(t, stack, browser));
await checkPasskeys(t, stack, browser);
