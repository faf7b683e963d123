import { runtime } from '@pulumi/pulumi';
import { deployAppliance } from '../../infra/docker/appliance.ts';
import type { StackConfig } from '../../infra/docker/pulumi-config.ts';

export interface Declared {
  kind: string;
  name: string;
  /** With secrets unwrapped. */
  inputs: any;
  /** The inputs that a preview shows and the state keeps in the clear. */
  shown: any;
  options: any;
}

export const SMALLEST_HOST = { memoryMiB: 2_048, cpus: 1 };

function mapInputs(inputs, ofSecret) {
  return Object.fromEntries(
    Object.entries(inputs).map(([key, value]) => [
      key,
      runtime.isRpcSecret(value) ? ofSecret(value) : value,
    ]),
  );
}

/** Runs the program on Pulumi's mocks. `exits` gives the jobs that fail, with their logs. */
export async function deployOnMocks(
  config: StackConfig,
  { size = SMALLEST_HOST, engine = {}, mtu = 1_500, upgrade = {}, exits = {} } = {},
) {
  const declared: Declared[] = [];
  const requests = new Map();
  await runtime.setMocks({
    call: () => ({}),
    newResource({ type, name, inputs }) {
      declared.push({
        kind: type.split(':').at(-1)!,
        name,
        inputs: mapInputs(inputs, runtime.unwrapRpcSecret),
        shown: mapInputs(inputs, () => '[secret]'),
        options: requests.get(name),
      });
      const ids = { repoDigest: `sha256:${name}` };
      return { id: name, state: { ...ids, exitCode: 0, containerLogs: '', ...exits[name] } };
    },
  });
  // The mocks are told a resource's inputs, but not its options.
  const monitor: any = runtime.getMonitor();
  const register = monitor.registerResource.bind(monitor);
  monitor.registerResource = (request, ...rest) => {
    requests.set(request.getName(), request.toObject());
    return register(request, ...rest);
  };
  const machine = {
    size,
    platform: 'linux/amd64',
    addresses: ['11.0.0.10'],
    mtu: async () => mtu,
    engine: {
      runs: async () => () => 1,
      imageId: async (name) => `sha256:${name}`,
      buildName: async (repository) => `${repository}:1`,
      postgresVersions: async () => undefined,
      ...engine,
    },
    upgrade: { renewsImages: false, isClosed: false, ...upgrade },
    stage: async () => '/staged',
  };
  const outputs = await deployAppliance(config, machine);
  const containers = () => declared.filter(({ kind }) => kind === 'Container');
  return { declared, containers, outputs, settled: () => runtime.waitForRPCs() };
}
