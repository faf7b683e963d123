// `talon upgrade` as its parts, with the rig's paths in place of /etc/talon and the rest.
import { dirname, join } from 'node:path';
import { $ } from 'execa';
import { hostPaths } from '../../../infra/host/host.ts';
import { thisHost } from '../../../infra/host/this-host.ts';
import { prepareDeploy } from '../../../infra/host/upgrade/prepare.ts';
import { runDetached } from '../../../infra/host/upgrade/run-detached.ts';
import { upgrade } from '../../../infra/host/upgrade/upgrade.ts';
import { layOut } from '../rig/layout.ts';

const [dir, part] = process.argv.slice(2);
const { checkoutDir, operatorDir } = layOut(dir);
const host = {
  ...thisHost(process.env),
  paths: {
    ...hostPaths(checkoutDir, operatorDir),
    stackConfig: join(checkoutDir, 'Pulumi.production.yaml'),
    backend: join(operatorDir, 'state'),
    pulumiDir: dirname((await $`which pulumi`).stdout),
  },
};

try {
  if (part === 'prepare') await prepareDeploy(host);
  else if (part === 'detached') await upgrade(host, { gitPull: true });
  else {
    const command = [process.execPath, import.meta.filename, dir, 'detached'];
    process.exitCode = await runDetached(host, command);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
