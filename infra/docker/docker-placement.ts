import type { VolumeName } from '../stack/component.ts';
import type { Placement } from '../stack/placement.ts';
import { sizesFor, type HostSize } from './sizing.ts';

const PORTS: Record<string, number> = {
  nginx: 443,
  postgres: 5432,
  redis: 6379,
  prometheus: 9090,
  alertmanager: 9093,
};
/** Each container has an address of its own, so the same numbers serve them all. */
const WORK_PORT = 8080;
export const MONITORING_PORT = 9464;

/** The name in Docker of a container, a volume, a network or an image. */
export function dockerName(name: string): string {
  return `talon-${name}`;
}

/** A path that no official image has, so that none of them fills a volume or takes it over. */
export const VOLUMES_DIR = '/var/lib/talon';
/** In the image, since a file could not be uploaded to a read-only root. */
export const EXTRA_CA_FILE = 'extra-ca.pem';

export function volumeDir(volume: VolumeName): string {
  return `${VOLUMES_DIR}/${volume}`;
}

export function placeInDocker(host: HostSize, issuers?: number): Placement {
  return {
    listenHost: '0.0.0.0',
    host: dockerName,
    hostOn: (component, network) => `${dockerName(component)}.${dockerName(network)}`,
    port: (component) => PORTS[component] ?? WORK_PORT,
    monitoringPort: (component) =>
      component === 'nginx' ? MONITORING_PORT : (PORTS[component] ?? MONITORING_PORT),
    httpPort: 80,
    volumeDir,
    configDir: (component) => `/etc/talon/${component}`,
    script: (entryPoint) => `/app/dist/${entryPoint}.js`,
    setsSysctls: true,
    // The official image sets a new cluster up through this socket.
    postgresSocketDir: '/var/run/postgresql',
    sizes: sizesFor(host, issuers),
  };
}
