import type { ContainerArgs } from '@pulumi/docker';
import { secret } from '@pulumi/pulumi';
import type { Component } from '../stack/component.ts';
import { LOOPBACK, type Placement } from '../stack/placement.ts';
import { dockerName } from './docker-placement.ts';
import { healthCheck } from './health-check.ts';
import { networkName, ROUTED } from './networks.ts';
import { PROGRAMS, userId } from './programs.ts';
import { heapLimitMiB, memoryLimitMiB, type HostSize } from './sizing.ts';

/** Twice the connections of an nginx worker. Above the engine's own limit, nothing would start. */
const OPEN_FILES = 16_384;
/** Of the usual 1,024. A program's niceness counts only inside its own container. */
const UNTRUSTED_CPU_SHARES = 128;
const READY_WITHIN_SECONDS = 180;

function lifeCycle({ readiness, program }: Component): Partial<ContainerArgs> {
  if (readiness.kind === 'exit') return { restart: 'no', mustRun: false, attach: true, logs: true };
  return {
    restart: 'unless-stopped',
    // Durations are spelled as Docker gives them back, or every deploy would see a change.
    healthcheck: {
      tests: healthCheck(program, readiness),
      interval: '10s',
      timeout: '5s',
      startPeriod: '2m0s',
      retries: 3,
    },
    wait: true,
    waitTimeout: READY_WITHIN_SECONDS,
  };
}

export interface Surroundings {
  placement: Placement;
  host: HostSize;
  mtu: number;
  /** The stack runs, but nobody outside can reach it. */
  isClosed: boolean;
}

/** A component as a container, apart from its image. */
export function containerArgs(
  component: Component,
  { placement, host, mtu, isClosed }: Surroundings,
): Omit<ContainerArgs, 'image'> {
  const { name, command, networks, memory, stop } = component;
  const { keepsEntrypoint, runsNode } = PROGRAMS[component.program];
  const limitMiB = memoryLimitMiB(memory, host);
  const graceSeconds = Math.ceil(stop.graceMs / 1_000);
  const env = {
    ...(runsNode && {
      HOME: '/tmp',
      NODE_OPTIONS: `--max-old-space-size=${heapLimitMiB(memory, host)}`,
    }),
    ...component.env,
  };
  const uploads = Object.entries(component.files).map(([file, content]) => ({
    file: `${placement.configDir(name)}/${file}`,
    content,
  }));
  // Docker refuses to upload to a read-only root. The user can write only to its /tmp either way.
  const readOnly = uploads.length === 0;
  const isSealed = networks.length > 0 && !networks.some((network) => ROUTED.includes(network));
  const ports = component.ports
    .filter(({ published }) => published)
    .toSorted((a, b) => a.number - b.number)
    // Over IPv6 Docker would relay the connection, and nginx would not see the client's address.
    .map(({ number }) => ({ ip: '0.0.0.0', internal: number, external: number, protocol: 'tcp' }));

  return {
    name: dockerName(name),
    ...(keepsEntrypoint
      ? { command }
      : { entrypoints: command.slice(0, 1), command: command.slice(1) }),
    ...(runsNode && { workingDir: '/app' }),
    envs: secret(Object.entries(env).map(([key, value]) => `${key}=${value}`)),
    ...(readOnly ? { readOnly } : { uploads: secret(uploads) }),
    // A tmpfs counts as memory, and promtool reserves 512 MB in /tmp. So only where there is no other.
    tmpfs: Object.fromEntries(
      [...(readOnly ? ['/tmp'] : []), ...(component.tmpfs ?? [])].map((dir) => [
        dir,
        'rw,nosuid,nodev,noexec,mode=1777',
      ]),
    ),
    volumes: component.mounts.map(({ volume, writable }) => ({
      volumeName: dockerName(volume),
      containerPath: placement.volumeDir(volume),
      readOnly: !writable,
    })),

    ...(networks.length > 0
      ? { networksAdvanced: networks.map((network) => ({ name: networkName(network, mtu) })) }
      : { networkMode: 'none' }),
    // Docker before 26 passes outside names on to the host's resolver, even from a sealed network.
    ...(isSealed && { dns: [LOOPBACK] }),
    ...(ports.length > 0 && !isClosed && { ports }),
    sysctls: {
      ...component.sysctls,
      ...(ports.length > 0 && { 'net.ipv4.ip_unprivileged_port_start': '0' }),
    },

    user: `${userId(component)}:${userId(component)}`,
    ...(component.groups?.length && { groupAdds: component.groups.map(String) }),
    capabilities: { drops: ['ALL'] },
    securityOpts: ['no-new-privileges:true'],
    init: true,
    ...(component.untrusted && { cpuShares: UNTRUSTED_CPU_SHARES }),
    memory: limitMiB,
    // Where the host has swap, a peak slows the container down instead of ending it.
    memorySwap: 2 * limitMiB,
    shmSize: Math.max(64, Math.floor(limitMiB / 4)),
    ulimits: [{ name: 'nofile', soft: OPEN_FILES, hard: OPEN_FILES }],
    logDriver: 'json-file',
    logOpts: { 'max-size': '10m', 'max-file': '5' },

    stopSignal: stop.signal,
    stopTimeout: graceSeconds,
    destroyGraceSeconds: graceSeconds,
    ...lifeCycle(component),
  };
}
