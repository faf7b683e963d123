import type { DatabaseCommand } from '../../../services/keeper/upgrade/main.ts';
import { EXTRA_CA_FILE, dockerName, placeInDocker } from '../../docker/docker-placement.ts';
import { USERS } from '../../stack/component.ts';
import { OWNER, postgresUrl } from '../../stack/postgres.ts';
import type { Host } from '../host.ts';
import { MINUTE_MS, must } from '../runner.ts';
import { readConfig } from '../stack-config.ts';
import { keptImage } from './kept-images.ts';

/** Postgres's address is the same on a host of any size. */
const PLACEMENT = placeInDocker({ memoryMiB: 2_048, cpus: 1 });

/** Runs in the earlier version's image, which is known to work, and needs no service to be up. */
export async function onDatabase(host: Host, command: DatabaseCommand): Promise<string> {
  const { values } = await readConfig(host);
  // Not parsed whole: the new version may have added secrets.
  const { postgresPasswords } = JSON.parse(values.secrets!) as Parameters<typeof postgresUrl>[1];
  const url = postgresUrl(OWNER, { postgresPasswords, postgresUrl: values.postgresUrl }, PLACEMENT);
  const run = [
    ...['docker', 'run', '--rm', '--cap-drop=ALL', `--user=${USERS.talon}`, '--env=TALON_SETTINGS'],
    `--network=${values.postgresUrl ? 'host' : dockerName('postgres')}`,
    ...(values.caCertificate ? [`--env=NODE_EXTRA_CA_CERTS=/app/${EXTRA_CA_FILE}`] : []),
    ...['--entrypoint=node', keptImage('keeper'), PLACEMENT.script('services/keeper/upgrade/main')],
  ];
  return must(host.run, [...run, command], {
    env: { TALON_SETTINGS: JSON.stringify({ postgres: { url, poolSize: 2 } }) },
    timeoutMs: 60 * MINUTE_MS,
    advice: '',
  });
}
