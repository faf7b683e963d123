import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import t from 'tap';
import { call, postJson } from '../support/api.ts';
import { callAsBot, openOnCall } from '../support/on-call.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';

const HEARTBEAT_SECRET = 'TheMonitorsOwnSecret';
let beats = 0;
/** Cuts the first call, and refuses the second in words that quote the URL. */
const monitor = createServer((request, response) => {
  if (++beats === 1) request.socket.resetAndDestroy();
  else response.writeHead(beats === 2 ? 503 : 200).end(`msg="${request.url}"`);
}).listen(0, '127.0.0.1');
await once(monitor, 'listening');
t.teardown(() => monitor.close());

const stack = await startStack(t, {
  monitoring: true,
  office: { language: 'ru' },
  alertTimeScale: 1 / 10,
  watch: { webhookEveryMs: 1_000, canaryEveryMs: 3_000 },
  heartbeatUrl: `http://127.0.0.1:${(monitor.address() as AddressInfo).port}/${HEARTBEAT_SECRET}`,
});
const onCall = await openOnCall(stack);
const raise = (alerts: object[]) => postJson(`${stack.alertmanagerUrl}/api/v2/alerts`, alerts);

await t.test("a message is in the office's language, and outlasts a broken line", async (t) => {
  await postJson(`${stack.simulatorUrl}/faults`, { bot: 'alerts', answer: 'cut', times: 2 });
  await callAsBot(stack, 'setWebhook', { url: `https://stranger.example/${stack.botToken}` });
  t.match(
    await onCall.hears('WebhookHijacked'),
    /^🔴 Вебхук бота подменён.*stranger\.example .*\nДля клиентов: .*\nПервым делом: .*\nИнструкция: /s,
  );
});

await t.test('the heartbeat goes on, to the outside monitor alone', async (t) => {
  await waitFor(() => beats >= 4, 'a second heartbeat to be taken');
  t.notMatch((await onCall.texts()).join(), 'Heartbeat');
});

await t.test('rule 20: no transport error puts a secret in a log or an alert', async (t) => {
  const log = await stack.logs('alertmanager');
  t.match(log, 'integration=telegram cause="EOF"');
  t.match(log, 'integration=heartbeat cause="connection reset"');
  const everything = (await stack.logs()) + (await onCall.texts()).join();
  const tokens = [stack.secrets.alertBotToken, stack.botToken].map((token) => token.split(':')[1]);
  for (const secret of [...tokens, HEARTBEAT_SECRET]) t.notOk(everything.includes(secret));
});

await t.test('any number of alerts, of any length, is one plain message that fits', async (t) => {
  const long = `<b>&_*${'😀'.repeat(2_000)}`;
  const annotations = { summary: long, impact: long, action: long, runbook: long };
  await raise(
    Array.from({ length: 50 }, (_, index) => ({
      labels: { alertname: 'Crowd', instance: `${index}${'😀'.repeat(50)}` },
      annotations,
    })),
  );
  const text = await onCall.hears('Crowd');
  t.match(text, /^🟡 <b>&_\*😀.*Затронуты: .*… \(50\)/su);
  t.ok(text.length <= 4_096);
});

await t.test('a test alert gets through while others fire', async (t) => {
  await raise([{ labels: { alertname: 'TestAlert', severity: 'test' } }]);
  t.match(await onCall.hears('TestAlert'), 'Это проверка');
  t.equal((await call(`${stack.simulatorUrl}/alerts`)).body.length, 3);
});
