import { STOP_DEADLINE_MS } from '../../services/platform/service/run-service.ts';
import type { Component, Memory, Mount, NetworkName } from './component.ts';
import { readinessUrl, type Placement } from './placement.ts';

/**
 * Under load, V8 would let a hundred megabytes of garbage pile up in each generation.
 * The other two flags are for `idleMemoryChore`.
 */
const NODE_FLAGS = ['--heap-growing-percent=30', '--expose-gc', '--no-memory-reducer'];
const COMPILED_FLAGS = ['--max-semi-space-size=4'];
/** Machine code and its compilers take 3 MB, which only a service that is kept busy earns back. */
const INTERPRETED_FLAGS = ['--max-semi-space-size=1', '--no-sparkplug', '--no-maglev', '--no-opt'];
const PRELOAD = 'services/platform/service/preload';
/**
 * A transfer frees and takes a megabyte at a time. glibc would hand each back to the kernel and
 * fault it in again, and keep an arena for every thread.
 */
const GLIBC_TUNABLES = [
  `glibc.malloc.trim_threshold=${8 << 20}`,
  `glibc.malloc.mmap_threshold=${2 << 20}`,
  'glibc.malloc.arena_max=1',
].join(':');
const NETWORKS: NetworkName[] = ['postgres'];
const MEMORY: Memory = { baseMiB: 160, share: 0.02 };

export interface TalonProcess<Settings> {
  name: string;
  /** As in `services/bot/main`. */
  entryPoint: string;
  settings: Settings;
  mounts?: Mount[];
  after?: string[];
  /** Postgres's alone, unless told. A service is also on `monitoring`, unless it is `untrusted`. */
  networks?: NetworkName[];
  untrusted?: true;
  /** Its own JavaScript decides how fast clients are served, so V8 may compile it. */
  compiled?: true;
  /** V8 begins no full collection while the heap is smaller. */
  heapFloorMiB?: number;
  memory?: Memory;
  user?: number;
  groups?: number[];
}

/** One of Talon's own programs that runs once. */
export function describeJob<Settings>(
  {
    name,
    entryPoint,
    settings,
    mounts = [],
    after = [],
    networks = NETWORKS,
    compiled,
    heapFloorMiB,
    memory = MEMORY,
    user,
    groups,
  }: TalonProcess<Settings>,
  placement: Placement,
): Component {
  return {
    name,
    program: 'talon',
    command: [
      'node',
      ...NODE_FLAGS,
      ...(compiled ? COMPILED_FLAGS : INTERPRETED_FLAGS),
      ...(heapFloorMiB ? [`--initial-old-space-size=${heapFloorMiB}`] : []),
      `--require=${placement.script(PRELOAD)}`,
      placement.script(entryPoint),
    ],
    env: { NODE_ENV: 'production', GLIBC_TUNABLES, TALON_SETTINGS: JSON.stringify(settings) },
    files: {},
    mounts,
    ports: [],
    networks,
    memory,
    ...(user !== undefined && { user }),
    ...(groups && { groups }),
    sysctls: {},
    after,
    readiness: { kind: 'exit' },
    stop: { signal: 'SIGTERM', graceMs: STOP_DEADLINE_MS + 1_000 },
  };
}

/** One of Talon's own programs that keeps running. `Settings` is the input of its schema. */
export function describeService<Settings>(
  service: TalonProcess<Omit<Settings, 'monitoring'>>,
  placement: Placement,
): Component {
  const port = placement.monitoringPort(service.name);
  const settings = { ...service.settings, monitoring: { host: placement.listenHost, port } };
  const { networks = NETWORKS, untrusted } = service;
  return {
    ...describeJob({ ...service, settings }, placement),
    ports: [{ number: port, published: false }],
    ...(untrusted ? { networks, untrusted } : { networks: [...networks, 'monitoring'] }),
    readiness: { kind: 'http', url: readinessUrl(placement, service.name) },
  };
}
