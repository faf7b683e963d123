import { execaNode } from 'execa';
import t from 'tap';
import { reserveFreePort } from '../../infra/local/ports.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { heldBy } from '../support/lifetime.ts';
import { waitFor } from '../support/wait.ts';
import { exchange, plain, startSite, tunnelled } from './rig.ts';

t.setTimeout(120_000);
const held = heldBy(t);
const site = await startSite(t, (_, response) => response.end('from the site'));
const [closed, trap] = [await startSite(t), await startSite(t)];
let strays = 0;
for (const { server } of [closed, trap]) server.on('connection', (s) => (strays++, s.destroy()));

const at = (port: number) => `127.0.0.1:${port}`;
const [port, monitoringPort, unusedPort] = await Promise.all(
  [1, 2, 3].map(() => reserveFreePort(held)),
);
const settings = {
  listen: { host: '127.0.0.1', port },
  monitoring: { host: '127.0.0.1', port: monitoringPort },
  appliance: { domain: '127.0.0.1', addresses: [] },
  exceptions: [at(site.port)],
  relayed: {
    '/metrics/worker': `http://${at(site.port)}/metrics`,
    '/metrics/worker-2': `http://${at(unusedPort)}/metrics`,
  },
};
const proxyVariables = ['http', 'https', 'all']
  .flatMap((scheme) => [`${scheme}_proxy`, `${scheme}_proxy`.toUpperCase()])
  .map((name) => [name, `http://${at(trap.port)}`]);
const guard = execaNode(packagePath('services/egress/main.ts'), {
  nodeOptions: [],
  extendEnv: false,
  env: {
    TALON_SETTINGS: JSON.stringify(settings),
    NODE_USE_ENV_PROXY: '1',
    ...Object.fromEntries(proxyVariables),
  },
  reject: false,
});
t.teardown(() => void guard.kill());
const monitor = (path: string) => fetch(`http://${at(monitoringPort)}${path}`);
await waitFor(async () => (await monitor('/readyz')).ok, 'the guard', 90_000);

await t.test('an exception opens one port, and proxy variables are ignored', async (t) => {
  t.match(await exchange(port, plain(`http://${at(site.port)}/secret-path`)), /from the site/);
  t.match(await exchange(port, tunnelled(at(site.port))), /from the site/);
  t.match(await exchange(port, plain(`http://${at(closed.port)}/secret-path`)), / 403 /);
  t.match(await (await monitor('/metrics/worker')).text(), /from the site/);
  t.equal(strays, 0);
});

await t.test('a worker that is away, or unknown, fails its scrape', async (t) => {
  t.equal((await monitor('/metrics/worker-2')).status, 502);
  t.equal((await monitor('/metrics/worker-9')).status, 404);
});

await t.test('logs and metrics give the verdict, and nothing of the target', async (t) => {
  const metrics = await (await monitor('/metrics')).text();
  t.match(metrics, /talon_egress_requests_total{verdict="exception"} 2\n/);
  t.match(metrics, /talon_egress_requests_total{verdict="not_public"} 1\n/);
  guard.kill();
  const { stdout, stderr, exitCode } = await guard;
  t.equal(exitCode, 0);
  t.match(stdout, '"verdict":"not_public"');
  t.notMatch(stdout + stderr + metrics, /127\.0\.0\.1|secret-path/);
});
