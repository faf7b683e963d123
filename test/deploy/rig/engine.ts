import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { startDaemon } from './daemon.ts';
import { IN_VPS, type Layout } from './layout.ts';

/** A Docker engine in the VPS's namespace that shares no file, socket or rule with another. */
export async function startEngine(layout: Layout) {
  const at = (name: string) => join(layout.engineDir, name);
  await mkdir(layout.engineDir);
  await writeFile(
    at('daemon.json'),
    JSON.stringify({
      hosts: [layout.dockerHost],
      'data-root': at('data'),
      'exec-root': '/run/engine',
      pidfile: at('docker.pid'),
      'cgroup-parent': layout.cgroup,
      'exec-opts': ['native.cgroupdriver=cgroupfs'],
    }),
  );
  // Docker 20.10 writes a key there, whatever its data root.
  await $`mount -t tmpfs tmpfs /etc/docker`;
  // It finds no containerd in the rig's empty /run, and so starts its own.
  await startDaemon(layout, {
    name: 'dockerd',
    command: ['nsenter', ...IN_VPS, 'dockerd', '--config-file', at('daemon.json')],
    ready: () => $({ timeout: 10_000 })`docker --host ${layout.dockerHost} version`,
  });
}
