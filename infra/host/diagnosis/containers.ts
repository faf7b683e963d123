import { z } from 'zod';
import type { StatusPart } from '../../../services/domain/status.ts';
import { span } from '../../../services/office/status/finding.ts';
import { counted } from '../../../services/platform/terminal/readable.ts';
import { dockerName } from '../../docker/docker-placement.ts';
import type { Host } from '../host.ts';
import { lastComplaints } from './complaints.ts';

/** A hanging engine is one of the things to report. */
export const DOCKER_DEADLINE = { timeoutMs: 10_000 };
/** A container that Docker restarted this recently may be about to fail again. */
const SETTLED_SECONDS = 120;
/** Those that every appliance has, causes before their symptoms. Postgres may be outside. */
const CORE = 'postgres nginx office issuer bot keeper watchdog prometheus alertmanager'.split(' ');

/** Not the whole of `docker inspect`, whose environment holds the secrets. */
const FORMAT =
  '{"name":{{json .Name}},"restarts":{{.RestartCount}},' +
  '"policy":{{json .HostConfig.RestartPolicy.Name}},"state":{{json .State}}}';
const inspected = z.object({
  name: z.string().transform((name) => name.replace(/^\//, '')),
  restarts: z.int(),
  policy: z.string(),
  state: z.object({
    Status: z.string(),
    ExitCode: z.int(),
    OOMKilled: z.boolean(),
    Error: z.string(),
    StartedAt: z.string(),
    Health: z.object({ Status: z.string() }).optional(),
  }),
});
type Container = z.output<typeof inspected>;

/** What is wrong with a container, and the way to deal with it. */
interface Trouble {
  found: string;
  next: string;
}

export interface Containers {
  parts: StatusPart[];
  /** For the first trouble, which is the likeliest cause of the rest. */
  next?: string;
}

function troubleOf({ name, restarts, policy, state }: Container): Trouble | undefined {
  const logs = `docker logs --tail 50 ${name}`;
  const readLog = `Read why ${name} fails, with: ${logs}`;
  const exit = state.OOMKilled ? 'it ran out of memory' : `exit code ${state.ExitCode}`;
  if (policy === 'no') {
    if (state.ExitCode === 0) return undefined;
    return { found: `failed (${exit})`, next: `${readLog}, mend that, and run ./bootstrap.sh` };
  }
  if (state.Status === 'restarting') {
    return { found: `keeps restarting (${counted(restarts, 'time')}; ${exit})`, next: readLog };
  }
  if (state.Status === 'paused') return { found: 'is paused', next: `Run: docker unpause ${name}` };
  if (state.Status !== 'running') {
    return { found: `is stopped (${state.Error || exit})`, next: `Run: docker start ${name}` };
  }
  if (state.Health?.Status === 'unhealthy') {
    return {
      found: 'runs, but is unhealthy',
      next: `${readLog}, then try: docker restart ${name}`,
    };
  }
  const upSeconds = (Date.now() - Date.parse(state.StartedAt)) / 1_000;
  if (restarts > 0 && upSeconds < SETTLED_SECONDS) {
    const found = `was restarted ${span(upSeconds)} ago (${counted(restarts, 'time')} in all)`;
    return { found, next: readLog };
  }
  if (state.Health?.Status !== 'starting') return undefined;
  return {
    found: `has been starting for ${span(upSeconds)}`,
    next: 'Wait a minute, and look again.',
  };
}

async function inspect({ run }: Host): Promise<Container[] | undefined> {
  const filter = `name=^/?${dockerName('')}`;
  const listed = await run(
    ['docker', 'ps', '--all', '--quiet', '--filter', filter],
    DOCKER_DEADLINE,
  );
  if (!listed.ok) return undefined;
  const ids = listed.stdout.split('\n').filter(Boolean);
  if (ids.length === 0) return [];
  // It fails if a container has gone meanwhile, and still prints the others.
  const { ok, stdout } = await run(
    ['docker', 'inspect', '--format', FORMAT, ...ids],
    DOCKER_DEADLINE,
  );
  const lines = stdout.split('\n').filter(Boolean);
  if (!ok && lines.length === 0) return undefined;
  return lines.map((line) => inspected.parse(JSON.parse(line)));
}

const part = (state: StatusPart['state'], text: string): StatusPart => ({
  name: 'containers',
  state,
  text,
});

export async function readContainers(host: Host, hasOwnPostgres: boolean): Promise<Containers> {
  const all = await inspect(host);
  if (!all) {
    return {
      parts: [part('wrong', 'Docker does not answer. See why with: journalctl -u docker -n 30')],
      next: 'Run: systemctl restart docker',
    };
  }
  const core = CORE.filter((name) => hasOwnPostgres || name !== 'postgres').map(dockerName);
  const rank = ({ name }: Container) => (core.includes(name) ? core.indexOf(name) : core.length);
  const judged = all
    .toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name))
    .map((container) => ({ ...container, trouble: troubleOf(container) }));
  const troubled = judged.flatMap(({ name, trouble }) => (trouble ? { name, ...trouble } : []));
  const running = judged.filter(({ trouble, state }) => !trouble && state.Status === 'running');
  const missing = core.filter((name) => !all.some((container) => container.name === name));

  const parts = await Promise.all(
    troubled.map(async ({ name, found }): Promise<StatusPart> => {
      const log = await lastComplaints(host, name, DOCKER_DEADLINE);
      const told = part('wrong', `${name} ${found}. Read: docker logs --tail 50 ${name}`);
      return log.length > 0 ? { ...told, log } : told;
    }),
  );
  if (missing.length > 0) parts.push(part('wrong', `Missing: ${missing.join(', ')}.`));
  if (running.length > 0) {
    parts.push(part('ok', `Running: ${running.map(({ name }) => name).join(', ')}.`));
  }
  // A deploy that a job has stopped leaves containers missing, and would only stop again.
  const failedJob = troubled.find(({ name }) =>
    all.some((c) => c.name === name && c.policy === 'no'),
  );
  const redeploy = 'Run ./bootstrap.sh, which makes the missing containers and keeps the data.';
  return { parts, next: missing.length > 0 ? (failedJob?.next ?? redeploy) : troubled[0]?.next };
}
