export const RUN_LABEL = 'talon.run';

/** The arguments of `docker` that list the stack's containers for `parseContainers`. */
export const LIST_CONTAINERS = [
  ...['ps', '--all', '--filter', `label=${RUN_LABEL}`],
  ...['--format', `{{.Names}} {{.Label "${RUN_LABEL}"}} {{.Status}}`],
];

export interface ListedContainer {
  name: string;
  run: number;
  /** In Docker's words, such as `Up 2 hours (healthy)`. */
  status: string;
}

export function parseContainers(listing: string): ListedContainer[] {
  return [...listing.matchAll(/^(\S+) (\d+) (.*)$/gm)].map(([, name, run, status]) => ({
    name: name!,
    run: Number(run),
    status: status!,
  }));
}

export const isHealthy = ({ status }: ListedContainer): boolean => status.endsWith('(healthy)');
export const isStarting = ({ status }: ListedContainer): boolean =>
  status.endsWith('(health: starting)');
export const hasEndedWell = ({ status }: ListedContainer): boolean =>
  status.startsWith('Exited (0)');

/** The number that a container should carry in this deploy. */
export type ContainerRuns = (name: string, kind: 'job' | 'service') => number;

/**
 * To Pulumi, a job that exited with 1 or a service that never became healthy was created like any
 * other, and needs nothing more. So each container carries a number, which goes up unless it is in
 * order and has it replaced. One that is gone gets `fresh`, since the state may still hold it.
 */
export function containerRuns(containers: ListedContainer[], fresh: number): ContainerRuns {
  return (name, kind) => {
    const found = containers.find((container) => container.name === name);
    if (!found) return fresh;
    const isInOrder = kind === 'job' ? hasEndedWell(found) : isHealthy(found);
    return isInOrder ? found.run : found.run + 1;
  };
}
