import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { cp, mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { waitFor } from '../../support/wait.ts';
import { INTERNET_ADDRESS, VPS_NAMESPACE, type Layout } from '../rig/layout.ts';
import { wireNetwork } from '../rig/network.ts';
import { IS_CGROUP_V2, makeControlGroup } from './control-groups.ts';
import { writeFiles } from './image-registry.ts';
import { PROXY_CAS, PROXY_FILES } from './package-proxy.ts';
import type { Plan } from './plan.ts';
import { openSsh, SSH_PORT } from './ssh.ts';

const BOOT_DEADLINE_MS = 600_000;
/** How systemd-nspawn ends when its system has asked for a reboot. */
const REBOOT = 133;
/** systemd 256 and later refuse version 1 without these. */
const CGROUP_V1 = ['SYSTEMD_CGROUP_ENABLE_LEGACY_FORCE=1', 'systemd.unified_cgroup_hierarchy=0'];
const JOIN_GROUPS = 'for group in $GROUP_DIRS; do echo $$ >"$group/cgroup.procs"; done; exec "$@"';

export interface Order {
  name: string;
  /** The tar of a bare system. */
  system: string;
  /** By their paths on the host. */
  files: Record<string, string>;
}

/** A new network namespace, so that no firewall rule or bridge outlasts a boot. */
async function replugNetwork() {
  await $`ip link delete wire`;
  await $`ip netns delete ${VPS_NAMESPACE}`;
  await wireNetwork();
}

/** A host that says it has 2 GB, with systemd as its first process. It takes the rig's VPS's address. */
export async function orderVps(layout: Layout, plan: Plan, { name, system, files }: Order) {
  const root = join(layout.dir, name);
  const ssh = await openSsh(layout, name);
  await mkdir(root);
  await $`tar -xf ${system} -C ${root}`;
  await writeFiles(root, {
    '/etc/hostname': `${name}\n`,
    '/etc/dpkg/dpkg.cfg.d/quick': 'force-unsafe-io\n',
    // In a container on cgroup v1, systemd does not hear that this has ended, and waits two minutes.
    '/etc/systemd/system/user@.service.d/stop.conf': '[Service]\nTimeoutStopSec=5\n',
    '/etc/resolv.conf': `nameserver ${INTERNET_ADDRESS}\n`,
    '/etc/ssh/sshd_config.d/port.conf': `Port ${SSH_PORT}\n`,
    '/root/.ssh/authorized_keys': ssh.publicKey,
    ...PROXY_FILES,
    ...files,
  });
  await cp(PROXY_CAS.from, join(root, PROXY_CAS.to));
  await cp(join(import.meta.dirname, 'init.sh'), join(root, 'init'));
  const npmCache = join(plan.cacheDir, 'npm');
  await mkdir(npmCache, { recursive: true });

  const nspawn = [
    ...['systemd-nspawn', `--directory=${root}`, '--register=no', '--keep-unit'],
    ...['--console=read-only', '--link-journal=no', '--resolv-conf=off', '--timezone=off'],
    `--network-namespace-path=/run/netns/${VPS_NAMESPACE}`,
    `--bind=${npmCache}:/root/.npm`,
    '--capability=CAP_NET_ADMIN',
    // Docker needs the first two. Swap would be this machine's own.
    ...['--system-call-filter=@keyring bpf', '--system-call-filter=~@swap'],
    ...['/init', ...(IS_CGROUP_V2 ? [] : CGROUP_V1)],
  ];
  let boots = 0;
  let ended: Promise<unknown[]>;

  async function boot() {
    await replugNetwork();
    const groups = await makeControlGroup(`${plan.groupName}-${name}-${++boots}`);
    const log = openSync(join(layout.logsDir, `${name}-console.log`), 'a');
    const env = {
      PATH: process.env.PATH,
      SYSTEMD_NSPAWN_API_VFS_WRITABLE: 'network',
      GROUP_DIRS: groups.join(' '),
      SYSTEMD_NSPAWN_UNIFIED_HIERARCHY: String(Number(IS_CGROUP_V2)),
    };
    const host = spawn('sh', ['-ec', JOIN_GROUPS, 'sh', ...nspawn], {
      env,
      stdio: ['ignore', log, log],
    });
    ended = once(host, 'exit');
    const answers = () => host.exitCode !== null || ssh.run('true').then(() => true);
    await waitFor(answers, `SSH on ${name}`, BOOT_DEADLINE_MS);
    if (host.exitCode === null) return;
    const said = await readFile(join(layout.logsDir, `${name}-console.log`), 'utf8');
    throw new Error(`${name} did not boot:\n${said.slice(-2_000)}`);
  }

  /** The connection may end before the command does. */
  const shutDown = (command: string) => ssh.attempt(command).then(() => ended);

  await boot();
  return {
    ...ssh,
    async reboot() {
      const [code] = await shutDown('reboot');
      if (code !== REBOOT) throw new Error(`${name} ended with ${code} instead of rebooting`);
      await boot();
    },
    async destroy() {
      await shutDown('poweroff');
      await rm(root, { recursive: true });
    },
  };
}
export type Vps = Awaited<ReturnType<typeof orderVps>>;
