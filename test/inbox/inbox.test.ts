import t from 'tap';
import { startStack } from '../support/stack.ts';
import { checkSessions } from './sessions.ts';

const stack = await startStack(t);

await checkSessions(t, stack);
