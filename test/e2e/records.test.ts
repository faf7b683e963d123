import t from 'tap';
import { startStack } from '../support/stack.ts';
import { clientData } from './records/client-data.ts';
import { idempotency } from './records/idempotency.ts';
import { retention } from './records/retention.ts';
import { staffInBot } from './records/staff-in-bot.ts';

const stack = await startStack(t, { policies: { documents: { keepFor: '365d' } } });

for (const scenarios of [staffInBot, idempotency, retention, clientData]) await scenarios(t, stack);
