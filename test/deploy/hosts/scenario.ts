// Runs on the rig's internet, so that it reaches the hosts as an operator and a client do.
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { shellWord } from '../../../services/platform/text/shell-word.ts';
import { call } from '../../support/api.ts';
import { ACME_URL, BOT, layOut, TELEGRAM_URL } from '../rig/layout.ts';
import { createClient } from './client.ts';
import { REGISTRY_CA, startRegistry } from './image-registry.ts';
import { PROXY_PORT } from './package-proxy.ts';
import type { Plan } from './plan.ts';
import { relay } from './relay.ts';
import { serveReleases } from './releases.ts';
import { bundleWorkingTree, clone } from './repository.ts';
import { startSafeguards } from './safeguards.ts';
import { boot, delivery, install, interruption, refusal, secondRun } from './steps/install.ts';
import { reboot } from './steps/reboot.ts';
import { restore } from './steps/restore.ts';
import { lostSettings, rotation } from './steps/secrets.ts';
import type { Life } from './steps/step.ts';
import { updates } from './steps/updates.ts';
import { rebootInUpgrade, upgrade } from './steps/upgrade.ts';
import { orderVps, type Vps } from './vps.ts';

const STEPS = [
  boot,
  interruption,
  refusal,
  install,
  delivery,
  secondRun,
  updates,
  reboot,
  restore,
  upgrade,
  rebootInUpgrade,
  rotation,
  lostSettings,
];
const STEP_DEADLINE_MS = 3_000_000;

const plan: Plan = JSON.parse(process.argv[2]);
const layout = layOut(plan.dir);
t.setTimeout(0);
const held = new AsyncDisposableStack();
const lifetime = { teardown: (step: () => void) => held.defer(step) };

await relay({ path: plan.proxySocket }, PROXY_PORT);
const [registry, releasesUrl, bundle] = await Promise.all([
  startRegistry(layout, plan),
  serveReleases(lifetime, layout),
  bundleWorkingTree(layout),
]);
const files = {
  [REGISTRY_CA]: registry.certificate,
  '/root/ca.pem': await readFile(layout.caFile, 'utf8'),
};

const rigFlags = [
  `--telegram-api-root ${TELEGRAM_URL}`,
  `--acme-directory-url ${ACME_URL} --ca-certificate-file /root/ca.pem`,
  `--images ${shellWord(JSON.stringify(registry.images))}`,
].join(' ');

let latest: Vps | undefined;
let ordered = 0;
for (const [version, system] of Object.entries(plan.systems)) {
  if (!t.passing()) break;
  const life: Life = {
    layout,
    get vps() {
      return latest!;
    },
    async replaceHost() {
      await latest?.destroy();
      const name = `debian${version}-${++ordered}`;
      latest = await orderVps(layout, plan, { name, system, files });
      await clone(latest, bundle);
    },
    bootstrap: `cd /root/talon && ./bootstrap.sh --releases-url ${releasesUrl}`,
    rigFlags,
    client: createClient(layout),
    // Between them, the two systems try both answers to the installer's last questions.
    safeguards: version === '13' ? await startSafeguards(lifetime) : undefined,
  };
  // The system before this one has had the same bot.
  await call(`${TELEGRAM_URL}/bot${BOT.token}/deleteWebhook`);
  for (const { promise, run } of STEPS) {
    // After a failed assertion there is still an appliance to go on with. After a throw there is not.
    let isDone = false;
    await t.test(`Debian ${version}: ${promise}`, { timeout: STEP_DEADLINE_MS }, async (t) => {
      await run(t, life);
      isDone = true;
    });
    if (!isDone) break;
  }
}

if (!t.passing() && latest) {
  const logs = 'for id in $(docker ps -aq); do docker logs --tail=8 $id; done';
  t.comment((await latest.attempt(`systemctl --failed; docker ps -a; ${logs}`)).text);
  if (plan.keep) {
    const pid = await readFile(layout.pidFile, 'utf8');
    t.comment(`The host runs until Ctrl-C:\n  nsenter --target=${pid} --net ${latest.login}`);
    await sleep(2 ** 31 - 1);
  }
}
await held.disposeAsync();
// The last host and the relays would keep this process alive. They end with the rig.
t.on('complete', () => setImmediate(() => process.exit(t.passing() ? 0 : 1)));
t.end();
