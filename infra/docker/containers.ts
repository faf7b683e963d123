import { Container } from '@pulumi/docker';
import { all, RunError, type Input, type Output, type Resource } from '@pulumi/pulumi';
import type { Component } from '../stack/component.ts';
import { containerArgs, type Surroundings } from './container-args.ts';
import { RUN_LABEL, type ContainerRuns } from './container-runs.ts';
import { dockerName } from './docker-placement.ts';
import type { ImageIds } from './images.ts';
import { createNetwork } from './networks.ts';
import { inRolloutOrder, isJob } from './rollout-order.ts';
import { createVolume } from './volumes.ts';

const SHOWN_LOG_LINES = 60;

/** The provider ignores an exit code. What waits for this is never touched after a failure. */
function succeeded(name: string, job: Container): Output<Resource> {
  return all([job.exitCode, job.containerLogs]).apply(([exitCode, log]) => {
    if (exitCode === 0) return job;
    const message = [
      `${dockerName(name)} failed with exit code ${exitCode}, so no service was replaced. Its log:`,
      ...(log ?? '').trimEnd().split('\n').slice(-SHOWN_LOG_LINES),
      'Mend the cause and run pulumi up again.',
    ].join('\n');
    // From inside an output, Pulumi prints even a RunError's stack.
    throw Object.assign(new RunError(message), { stack: message });
  });
}

function createEach<Name>(names: Name[], create: (name: Name) => Resource): Map<Name, Resource> {
  return new Map([...new Set(names)].map((name) => [name, create(name)]));
}

export interface Rollout extends Surroundings {
  imageIds: ImageIds;
  runs: ContainerRuns;
}

/**
 * No container takes an input from another. Pulumi would then delete it along with the one that it
 * is replacing, before a migration had had the chance to fail.
 */
export function createContainers(
  components: Component[],
  { imageIds, runs, ...surroundings }: Rollout,
): void {
  const networks = createEach(
    components.flatMap((component) => component.networks),
    (name) => createNetwork(name, surroundings.mtu),
  );
  const volumes = createEach(
    components.flatMap(({ mounts }) => mounts.map(({ volume }) => volume)),
    createVolume,
  );
  const ready = new Map<string, Input<Resource>>();
  for (const component of inRolloutOrder(components)) {
    const { name } = component;
    const run = String(runs(dockerName(name), isJob(component) ? 'job' : 'service'));
    const container = new Container(
      name,
      {
        ...containerArgs(component, surroundings),
        image: imageIds.of[component.program]!,
        labels: [{ label: RUN_LABEL, value: run }],
      },
      {
        dependsOn: [
          ...imageIds.resources,
          ...component.networks.map((network) => networks.get(network)!),
          ...component.mounts.map(({ volume }) => volumes.get(volume)!),
          ...component.after.map((earlier) => ready.get(earlier)!),
        ],
        deleteBeforeReplace: true,
        // The provider would record a change to these without making it.
        replaceOnChanges: [
          'healthcheck',
          'tmpfs',
          'init',
          'stopSignal',
          'stopTimeout',
          'networksAdvanced',
        ],
        additionalSecretOutputs: ['envs', 'uploads'],
      },
    );
    ready.set(name, isJob(component) ? succeeded(name, container) : container);
  }
}
