import { extname, join } from 'node:path';
import { LOOPBACK, type Placement } from '../stack/placement.ts';
import { reserveFreePort, reservePort } from './ports.ts';
import { STATE_HANDLE, type Site } from './site.ts';

export interface WantedPorts {
  /** By component. Undefined picks a free one. */
  work: Record<string, number | undefined>;
  monitored: string[];
}

/** Everything on loopback and under the site's folder. The ports stay reserved with `held`. */
export async function placeLocally(
  site: Site,
  { work, monitored }: WantedPorts,
  held: AsyncDisposableStack,
): Promise<Placement> {
  const ports = new Map<string, number>();
  for (const [name, port] of Object.entries(work)) {
    ports.set(name, await (port === undefined ? reserveFreePort(held) : reservePort(port, held)));
  }
  for (const name of monitored) ports.set(`${name} monitoring`, await reserveFreePort(held));
  const reserved = (name: string): number => {
    const port = ports.get(name);
    if (port === undefined) throw new Error(`No port is reserved for ${name}`);
    return port;
  };
  return {
    listenHost: LOOPBACK,
    host: () => LOOPBACK,
    port: reserved,
    monitoringPort: (component) => reserved(`${component} monitoring`),
    volumeDir: (volume) => `${STATE_HANDLE}/${volume}`,
    configDir: (component) => `${STATE_HANDLE}/config/${component}`,
    // Sources start sources, and `dist/` starts `dist/`.
    script: (entryPoint) =>
      join(import.meta.dirname, '../..', entryPoint + extname(import.meta.filename)),
    setsSysctls: false,
    nginxWorkersAs: site.unprivileged,
    sizes: {
      nginxWorkers: 1,
      poolSize: 8,
      postgresConnections: 200,
      postgresBuffersMiB: 128,
      redisMiB: 64,
    },
  };
}
