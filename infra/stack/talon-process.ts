import { STOP_DEADLINE_MS } from '../../services/platform/service.ts';
import type { Component, Mount } from './component.ts';
import { readinessUrl, type Placement } from './placement.ts';

export interface TalonProcess<Settings> {
  name: string;
  /** As in `services/bot/main`. */
  entryPoint: string;
  settings: Settings;
  mounts?: Mount[];
  after?: string[];
}

/** One of Talon's own programs that runs once. */
export function describeJob<Settings>(
  { name, entryPoint, settings, mounts = [], after = [] }: TalonProcess<Settings>,
  placement: Placement,
): Component {
  return {
    name,
    program: 'talon',
    command: ['node', placement.script(entryPoint)],
    env: { NODE_ENV: 'production', TALON_SETTINGS: JSON.stringify(settings) },
    files: {},
    mounts,
    ports: [],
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
  return {
    ...describeJob({ ...service, settings }, placement),
    ports: [{ number: port, published: false }],
    readiness: { kind: 'http', url: readinessUrl(placement, service.name) },
  };
}
