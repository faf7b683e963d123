import { execa, type Options } from 'execa';
import { waitFor } from '../../support/wait.ts';

/** The rig's engine: its environment names no other. */
export async function docker(args: string[], options: Pick<Options, 'cwd' | 'input' | 'env'> = {}) {
  return (await execa('docker', args, { ...options, timeout: 600_000 })).stdout;
}

/** The containers that run once. */
export const JOBS = ['volumes', 'rule-check', 'migrator'];

export const WORKERS = ['worker', 'worker-2', 'worker-3'];

/** Runs a function in a container's Node, as its user. It must use nothing from its own file. */
export async function inside<T>(name: string, run: (given: any) => Promise<T>, given: unknown) {
  const script = `(${run})(${JSON.stringify(given)}).then(JSON.stringify).then(console.log)`;
  return JSON.parse(await docker(['exec', `talon-${name}`, 'node', '-e', script])) as T;
}

export const linesOf = (text: string) => text.split('\n').filter(Boolean);

/** What `docker inspect` says of each container, stopped ones too, by component. */
export async function containers(): Promise<Record<string, any>> {
  const ids = linesOf(await docker(['ps', '--all', '--quiet']));
  const all: any[] = ids.length > 0 ? JSON.parse(await docker(['inspect', ...ids])) : [];
  return Object.fromEntries(all.map((each) => [each.Name.replace(/^\/(talon-)?/, ''), each]));
}

/** The services whose container is new, gone or restarted since `before`. */
export async function disturbedSince(before: Record<string, any>) {
  const now = await containers();
  const run = (container: any) => `${container?.Id} ${container?.State.StartedAt}`;
  return Object.keys({ ...before, ...now })
    .filter((name) => !JOBS.includes(name) && run(before[name]) !== run(now[name]))
    .sort();
}

export const volumePath = (name: string) =>
  docker(['volume', 'inspect', '--format={{.Mountpoint}}', `talon-${name}`]);

export async function logsOf(component: string, ...flags: string[]) {
  return (await execa('docker', ['logs', ...flags, `talon-${component}`], { all: true })).all;
}

export const allAreHealthy = (deadlineMs = 300_000) =>
  waitFor(
    async () =>
      Object.entries(await containers()).every(
        ([name, { State }]) =>
          JOBS.includes(name) || (State.Status === 'running' && State.Health.Status === 'healthy'),
      ),
    'every service to be healthy',
    deadlineMs,
  );

/** Runs SQL as the owner. */
export function psql(query: string) {
  const command =
    'PGPASSWORD=$POSTGRES_PASSWORD psql -XAtq -v ON_ERROR_STOP=1 -h 127.0.0.1 -U talon';
  return docker(['exec', '--interactive', 'talon-postgres', 'sh', '-c', command], { input: query });
}
