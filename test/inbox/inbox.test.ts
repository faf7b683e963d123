import t from 'tap';
import { launchBrowser } from '../support/browser.ts';
import { startStack } from '../support/stack.ts';
import { checkMailInvitations } from './mail-invitations.ts';
import { checkMailNotices } from './mail-notices.ts';
import { checkPasskeys } from './passkeys.ts';
import { checkSessions } from './sessions.ts';

const stack = await startStack(t);

await checkSessions(t, stack);
await checkMailInvitations(t, stack);
await checkMailNotices(t, stack);
await checkPasskeys(t, stack, await launchBrowser(t));
