// Runs on the rig's internet, so that it reaches the VPS as a client does.
import t from 'tap';
import { openCheckout } from './operator/checkout.ts';
import { containers, logsOf } from './operator/docker.ts';
import { openPulumi } from './operator/pulumi.ts';
import { layOut } from './rig/layout.ts';
import { fromEarlier } from './steps/from-earlier.ts';
import { pull } from './steps/pull.ts';
import { STEPS } from './steps/steps.ts';

const STEP_DEADLINE_MS = 1_800_000;

const [dir, rootFile, earlierCommit, ...names] = process.argv.slice(2);
const layout = layOut(dir);
const site = {
  layout,
  rootFile,
  earlierCommit: earlierCommit || undefined,
  checkout: openCheckout(layout.checkoutDir),
  pulumi: openPulumi(layout),
};

const steps = names.map((name) => ({ name, ...{ ...STEPS, pull }[name] }));
if (earlierCommit) steps.splice(1, 0, { name: `from ${earlierCommit}`, ...fromEarlier });

t.setTimeout(STEP_DEADLINE_MS * steps.length);
for (const { name, promise, run, onlyMeasures } of steps) {
  const outcome = await t.test(`${name}: ${promise}`, { timeout: STEP_DEADLINE_MS }, (t) =>
    run(t, site),
  );
  if (outcome?.ok || onlyMeasures) continue;

  for (const [component, { State }] of Object.entries(await containers())) {
    const log = await logsOf(component, '--tail=8').catch(() => '');
    t.comment(`--- ${component}: ${State.Status} ${State.Health?.Status ?? ''}\n${log}`);
  }
  break;
}
