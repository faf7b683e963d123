import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { sharedRoot } from './images/shared-root.ts';
import { installEarlier } from './operator/checkout.ts';
import { unmetRequirements } from './requirements.ts';
import { layOut } from './rig/layout.ts';
import { openRig, runInRig } from './rig/open-rig.ts';
import { STEPS } from './steps/steps.ts';

const names = Object.keys(STEPS);
const command = new Command('npm run test:deploy --')
  .description('Deploys Talon with the real Pulumi to a Docker engine of its own.')
  .addArgument(new Argument('[step...]', 'only these, after `up`').choices(names))
  .option('--keep', 'leave the rig running afterwards, until Ctrl-C')
  .option('--in <dir>', 'use a rig that was kept, and run no step but those named')
  .option('--pull', 'with --in: deploy the working tree first')
  .addOption(
    new Option('--from <commit>', 'deploy that commit first, and upgrade from it').conflicts('in'),
  )
  .parse();
const { keep, pull, in: keptDir, from = '' } = command.opts();

const path = [dirname(process.execPath), process.env.PATH, '/usr/sbin', '/sbin'].join(':');
const unmet = unmetRequirements(path, process.getuid?.());
if (unmet.length > 0) {
  command.error(['The deploy test cannot run here.', ...unmet].join('\n- '));
}

const root = await sharedRoot();

const interruption = new AbortController();
const { signal } = interruption;
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());

await using held = new AsyncDisposableStack();
const layout = keptDir ? layOut(keptDir) : await openRig(held, path);
if (from) await installEarlier(layout.checkoutDir, from);
const chosen = command.args.length === 0 ? names : command.args;
const steps = keptDir ? [...(pull ? ['pull'] : []), ...chosen] : [...new Set(['up', ...chosen])];
const scenario = [join(import.meta.dirname, 'scenario.ts'), layout.dir, root, from, ...steps];
process.exitCode = await runInRig(layout, { path, signal }, [process.execPath, ...scenario]);

if (keep && !signal.aborted) {
  console.log(`# The rig runs until Ctrl-C.
#   npm run test:deploy -- --in ${layout.dir} <step>
#   docker --host ${layout.dockerHost} ps`);
  await once(signal, 'abort');
}
