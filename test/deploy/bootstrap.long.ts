// The real bootstrap.sh, to its end, on hosts that boot Debian: see docs/testing.md.
import { dirname, join } from 'node:path';
import { Argument, Command } from 'commander';
import { temporaryDir } from '../support/lifetime.ts';
import { bareDebian, SUITES } from './hosts/bare-debian.ts';
import { removeControlGroups } from './hosts/control-groups.ts';
import { startPackageProxy } from './hosts/package-proxy.ts';
import type { Plan } from './hosts/plan.ts';
import { installSeaweed } from './hosts/safeguards.ts';
import { cachePath } from './images/debian-root.ts';
import { sharedRoot } from './images/shared-root.ts';
import { unmetRequirements } from './requirements.ts';
import { openRig, runInRig } from './rig/open-rig.ts';

const PACKAGE_OF = {
  'systemd-nspawn': 'systemd-container',
  'docker-registry': 'docker-registry',
  ssh: 'openssh-client',
};

const command = new Command('node test/deploy/bootstrap.long.ts')
  .description('Installs Talon on a bare host, reboots it, and restores it on another.')
  .addArgument(new Argument('[debian...]', 'only these versions').choices(Object.keys(SUITES)))
  .option('--keep', 'leave a host that has failed running, until Ctrl-C')
  .parse();
const versions = command.args.length > 0 ? command.args : Object.keys(SUITES);

const path = [dirname(process.execPath), process.env.PATH, '/usr/sbin', '/sbin'].join(':');
const unmet = unmetRequirements(path, process.getuid?.(), PACKAGE_OF);
if (unmet.length > 0) {
  command.error(["The installer's test cannot run here.", ...unmet].join('\n- '));
}

const rootFile = await sharedRoot();
const seaweedDir = await installSeaweed();
const systems: Record<string, string> = {};
for (const version of versions) systems[version] = await bareDebian(version);

const interruption = new AbortController();
const { signal } = interruption;
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());

await using held = new AsyncDisposableStack();
const groupName = `talon-hosts-${process.pid}`;
held.defer(() => removeControlGroups(groupName));
const proxySocket = join(await temporaryDir(held), 'proxy.sock');
held.use(await startPackageProxy(proxySocket));
const layout = await openRig(held, path);

const plan: Plan = {
  dir: layout.dir,
  cacheDir: cachePath(''),
  rootFile,
  systems,
  groupName,
  proxySocket,
  keep: command.opts().keep === true,
};
const scenario = [join(import.meta.dirname, 'hosts/scenario.ts'), JSON.stringify(plan)];
process.exitCode = await runInRig(layout, { path: `${path}:${seaweedDir}`, signal }, [
  process.execPath,
  ...scenario,
]);
