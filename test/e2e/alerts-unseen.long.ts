import t from 'tap';
import { callAsBot, openOnCall } from '../support/on-call.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';

const stack = await startStack(t, {
  monitoring: true,
  alertTimeScale: 1 / 10,
  watch: { webhookEveryMs: 1_000, canaryEveryMs: 3_000 },
});
t.setTimeout(600_000);
const onCall = await openOnCall(stack);

await t.test('on-call is told of no recovery that Prometheus did not see', async (t) => {
  await callAsBot(stack, 'setWebhook', { url: 'https://stranger.example/hook' });
  await onCall.hears('WebhookHijacked');
  const heard = async () => (await onCall.heard()).filter((line) => /^WebhookHijacked/.test(line));

  await stack.stop('prometheus');
  t.match(
    await onCall.hears('WebhookHijacked', 'unseen'),
    /may still be there:\n.*stranger\.example.*talon status/s,
  );
  t.same(await heard(), ['WebhookHijacked firing', 'WebhookHijacked unseen']);

  await stack.start('prometheus');
  await waitFor(async () => (await heard()).length === 3, 'the alert to fire again', 90_000);
  await stack.api.post('/webhook');
  t.match(await onCall.hears('WebhookHijacked', 'resolved'), 'leads to Talon again');
});
