import t from 'tap';
import { startPebble } from '../../support/pebble.ts';
import { startStack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';

const pebble = await startPebble(t, { lifetimeSeconds: 60 });
const stack = await startStack(t, { acme: pebble.acme, keeper: true });

async function servedExpiry() {
  const metrics = await stack.metrics('keeper');
  return Number(/^talon_certificate_expiry_timestamp_seconds (\d+)/m.exec(metrics)![1]);
}

t.test('the keeper renews by the real clock, and the bot leaves the webhook alone', async (t) => {
  t.setTimeout(180_000);
  const first = await waitFor(servedExpiry, 'the first certificate');
  await stack.kill('keeper');
  await stack.start('keeper');
  await waitFor(async () => (await servedExpiry()) > first, 'the second', 120_000);
  t.same([pebble.orders(), pebble.accounts()], [2, 1]);
  await stack.boundClient();
  t.equal((await stack.api.get('/journal?type=webhook-set')).body.events.length, 1);
});
