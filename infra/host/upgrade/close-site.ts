import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { dockerName } from '../../docker/docker-placement.ts';
import { CLOSED_FILE } from '../../docker/upgrade-signals.ts';
import { listContainers } from '../container-health.ts';
import { ensureFile } from '../files.ts';
import type { Host } from '../host.ts';
import { must } from '../runner.ts';

const NGINX = dockerName('nginx');
/** None of these writes to the database, and on-call must hear of an upgrade that is stuck. */
const LEFT_RUNNING = ['postgres', 'redis', 'prometheus', 'alertmanager'].map(dockerName);

const closedFile = ({ paths }: Host): string => join(paths.checkout, CLOSED_FILE);

/** Stops all that writes to the database. Until `allowOpening`, no deploy lets anybody in. */
export async function closeSite(host: Host): Promise<void> {
  await ensureFile(closedFile(host), '');
  const docker = (...words: string[]) => must(host.run, ['docker', ...words], { advice: '' });
  const names = (await listContainers(host)).map(({ name }) => name);
  const services = names.filter((name) => name !== NGINX && !LEFT_RUNNING.includes(name));
  // Before nginx, so that an issuer knows that it broke a download, which then costs no retry.
  if (services.length > 0) await docker('stop', ...services);
  if (!names.includes(NGINX)) return;
  // Removed, because started by hand it would publish its ports again.
  await docker('stop', NGINX);
  await docker('rm', '--force', '--volumes', NGINX);
}

/** The next deploy publishes the ports. */
export const allowOpening = (host: Host): Promise<void> => rm(closedFile(host), { force: true });
