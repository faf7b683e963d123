import { execa } from 'execa';
import { OperatorError } from '../../services/platform/operator-error.ts';

export const RUN_LABEL = 'talon.run';

/** The number that each job's container should carry in this deploy, by container name. */
export type JobRuns = (container: string) => number;

/**
 * To Pulumi a job that exited with 1 was created like any other, and needs no second run. So a job
 * carries a number, which goes up after a failure and has the container replaced. A job whose
 * container is gone gets `fresh`, since the state may still hold its failure.
 */
export function parseJobRuns(listing: string, fresh: number): JobRuns {
  const rows = listing.matchAll(/^(\S+) (\d+) (.*)$/gm);
  const runs = new Map(
    rows.map(([, name, run, status]) => [
      name!,
      Number(run) + (status!.startsWith('Exited (0)') ? 0 : 1),
    ]),
  );
  return (container) => runs.get(container) ?? fresh;
}

export async function readJobRuns(dockerHost: string | undefined): Promise<JobRuns> {
  const format = `{{.Names}} {{.Label "${RUN_LABEL}"}} {{.Status}}`;
  const result = await execa(
    'docker',
    ['ps', '--all', '--filter', `label=${RUN_LABEL}`, '--format', format],
    { env: dockerHost ? { DOCKER_HOST: dockerHost } : {}, timeout: 60_000, reject: false },
  );
  if (result.failed) {
    throw new OperatorError(
      `Docker does not answer: ${result.stderr || result.shortMessage}\n` +
        'Check it with: systemctl status docker',
    );
  }
  return parseJobRuns(result.stdout, Date.now());
}
