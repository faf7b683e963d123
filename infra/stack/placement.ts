import type { NetworkName, VolumeName } from './component.ts';

/** What a target decides: where things are, as the components see them, and how large they are. */
export interface Placement {
  /** The IPv4 address that every port is bound to. */
  listenHost: string;
  /** The name by which the others reach a component. */
  host(component: string): string;
  /** A name for its address on that network alone, where it has one on each. */
  hostOn?(component: string, network: NetworkName): string;
  /** Where a component does its work. */
  port(component: string): number;
  /** Where a component answers `/readyz` and gives its metrics. */
  monitoringPort(component: string): number;
  /**
   * Where nginx answers ACME challenges and redirects the rest to HTTPS: what the world knows as
   * port 80, as `port('nginx')` is 443. ACME needs it. The bot and the keeper must be able to reach
   * `host('nginx')`, where they look at the certificate that it serves.
   */
  httpPort?: number;
  volumeDir(volume: VolumeName): string;
  configDir(component: string): string;
  /** The file to give Node for an entry point such as `services/bot/main`. */
  script(entryPoint: string): string;
  /** Whether nginx has a network namespace of its own, whose sysctls the target can set. */
  setsSysctls: boolean;
  /** Whom nginx's workers run as, where its master is root. */
  nginxWorkersAs?: { user: string; group: string };
  /** Postgres's own Unix socket, where the target needs one. The stack itself uses TCP. */
  postgresSocketDir?: string;
  /** The yt-dlp to run, where it is not the base image's. */
  ytDlp?: string;
  sizes: {
    nginxWorkers: number;
    poolSize: number;
    postgresConnections: number;
    postgresBuffersMiB: number;
    redisMiB: number;
  };
}

/** Readiness is checked from beside the process, and loopback is part of any `listenHost`. */
export const LOOPBACK = '127.0.0.1';

export function readinessUrl(placement: Placement, component: string): string {
  return `http://${LOOPBACK}:${placement.monitoringPort(component)}/readyz`;
}

/** `host:port`, by which the others reach a component's work. */
export function workAddress(placement: Placement, component: string): string {
  return `${placement.host(component)}:${placement.port(component)}`;
}

export function monitoringAddress(placement: Placement, component: string): string {
  return `${placement.host(component)}:${placement.monitoringPort(component)}`;
}
