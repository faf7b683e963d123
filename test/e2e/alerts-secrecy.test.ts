import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import t from 'tap';
import { call, postJson } from '../support/api.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';

const monitor = createServer((socket) => socket.resetAndDestroy()).listen(0, '127.0.0.1');
await once(monitor, 'listening');
t.teardown(() => monitor.close());
const heartbeatUrl = `http://127.0.0.1:${(monitor.address() as AddressInfo).port}/ping/TheSecret`;
const stack = await startStack(t, { monitoring: true, heartbeatUrl });

await t.test("rule 20: Alertmanager's transport errors name no secret", async (t) => {
  await postJson(`${stack.simulatorUrl}/faults`, { bot: 'alerts', answer: 'cut', times: 2 });
  await postJson(`${stack.alertmanagerUrl}/api/v2/alerts`, [
    { labels: { alertname: 'TestAlert', severity: 'test' } },
    { labels: { alertname: 'Heartbeat', severity: 'none' } },
  ]);
  await waitFor(async () => (await call(`${stack.simulatorUrl}/alerts`)).body[0], 'the retry');
  await waitFor(async () => (await stack.logs('alertmanager')).includes('=heartbeat'), 'an error');
  const log = await stack.logs('alertmanager');
  t.match(log, 'integration=telegram cause="EOF"');
  for (const secret of [stack.secrets.alertBotToken.split(':')[1], 'TheSecret'])
    t.notMatch(await stack.logs(), secret);
});
