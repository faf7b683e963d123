import t from 'tap';
import { startStack } from '../support/stack.ts';
import { clientData } from './records/client-data.ts';
import { idempotency } from './records/idempotency.ts';
import { retention } from './records/retention.ts';
import { staffInBot } from './records/staff-in-bot.ts';

const stack = await startStack(t, { policies: { documents: { keepFor: '365d' } } });

await t.test('staff in the bot', (t) => staffInBot(t, stack));
await t.test('idempotency keys', (t) => idempotency(t, stack));
await t.test('retention', (t) => retention(t, stack));
await t.test('export and erasure', (t) => clientData(t, stack));
