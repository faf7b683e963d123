import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $, execa } from 'execa';
import { temporaryDir } from '../../support/lifetime.ts';
import { waitFor } from '../../support/wait.ts';
import { layOut, type Layout } from './layout.ts';

/** All that the rig inherits: no proxy, Docker context or Pulumi account of this machine's. */
export function rigEnvironment(layout: Layout, path: string) {
  return {
    extendEnv: false,
    env: {
      PATH: path,
      HOME: layout.dir,
      LANG: 'C.UTF-8',
      DOCKER_HOST: layout.dockerHost,
      ...(existsSync(layout.caFile) && { NODE_EXTRA_CA_CERTS: layout.caFile }),
    },
  };
}

/** Control groups are the one thing that outlives a namespace. Version 1 has a tree for each kind. */
async function removeCgroups({ cgroup }: Layout) {
  const root = '/sys/fs/cgroup';
  const trees = ['', ...(await readdir(root))].map((kind) => join(root, kind, cgroup));
  await waitFor(async () => {
    const tree = trees.find((each) => existsSync(each));
    if (tree) await $`find ${tree} -depth -type d -delete`;
    return !trees.some((each) => existsSync(each));
  }, `the control group ${cgroup} to go`);
}

/** A VPS with a Docker engine, and an internet around it. Both last as long as `held`. */
export async function openRig(held: AsyncDisposableStack, path: string): Promise<Layout> {
  const layout = layOut(await temporaryDir(held));
  held.defer(() => removeCgroups(layout));

  const namespaces = ['--net', '--mount', '--pid', '--fork', '--kill-child', '--mount-proc'];
  const first = [process.execPath, join(import.meta.dirname, 'main.ts'), layout.dir];
  const rig = spawn('unshare', [...namespaces, ...first], {
    env: rigEnvironment(layout, path).env,
    stdio: ['pipe', 'pipe', 'inherit'],
    // Ctrl-C is for the starter, which then takes things down in order.
    detached: true,
  });
  const ended = once(rig, 'exit');
  held.defer(async () => {
    rig.stdin.end();
    await ended;
  });
  const started = await Promise.race([once(rig.stdout, 'data'), ended.then(() => false)]);
  if (!started) throw new Error('The rig did not start; its own message is above.');

  const pid = await readFile(`/proc/${rig.pid}/task/${rig.pid}/children`, 'utf8');
  await writeFile(layout.pidFile, pid.trim());
  return layout;
}

/** Runs a command on the rig's internet, and answers its exit code. */
export async function runInRig(
  layout: Layout,
  { path, signal }: { path: string; signal: AbortSignal },
  command: string[],
): Promise<number> {
  const pid = await readFile(layout.pidFile, 'utf8');
  const commandLine = await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '');
  if (!commandLine.includes(layout.dir)) throw new Error(`The rig in ${layout.dir} has ended.`);

  const enter = [`--target=${pid}`, '--net', '--mount', '--pid', `--wdns=${process.cwd()}`];
  const { exitCode } = await execa('nsenter', [...enter, ...command], {
    ...rigEnvironment(layout, path),
    stdio: 'inherit',
    cancelSignal: signal,
    reject: false,
  });
  return exitCode ?? 1;
}
