/** What runs a component: a server, or Node on one of Talon's own entry points. */
export type Program =
  'postgres' | 'redis' | 'nginx' | 'prometheus' | 'alertmanager' | 'talon' | 'keeper';

/**
 * A folder that outlives the process. Components that name the same volume share it. `acme` is the
 * keeper's alone. The keeper owns `certificates` too, and nginx reads it as the same user.
 */
export type VolumeName =
  | 'postgres'
  | 'redis'
  | 'documents'
  | 'uploads'
  | 'spool'
  | `spool-${string}`
  | 'backups'
  | `socket-${string}`
  | 'node'
  | 'nginx'
  | 'acme'
  | 'certificates'
  | 'prometheus'
  | 'alertmanager'
  | 'simulator';

export interface Mount {
  volume: VolumeName;
  writable: boolean;
}

export interface Port {
  number: number;
  /** Whether clients and Telegram reach it. Every other port is for the stack alone. */
  published: boolean;
}

/**
 * Components reach each other only on a network that both name. `public` takes the published ports
 * and `outward` leads to the internet. Every other one leads nowhere, not even to the host.
 */
export type NetworkName = 'public' | 'outward' | 'postgres' | 'redis' | 'monitoring' | 'workers';

/** A ceiling: `baseMiB` on a 2 GB host, plus `share` (0 to 1) of what the host has beyond that. */
export interface Memory {
  baseMiB: number;
  share: number;
}

/** The accounts of the official images: Node's, the databases' and `nobody`. */
export const USERS = { talon: 1000, database: 999, nobody: 65_534 };

/** How to tell, from beside the process, that it does its job. */
export type Readiness =
  | { kind: 'http'; url: string }
  | { kind: 'command'; command: string[] }
  /** A job: it runs once, and has succeeded when it exits with 0. */
  | { kind: 'exit' };

/** One process of the stack as plain data. `env` and `files` hold its secrets, and no other's. */
export interface Component {
  name: string;
  program: Program;
  /** The executable's name and its arguments. Never a secret: any user can read a process list. */
  command: string[];
  env: Record<string, string>;
  /** Contents by file name, to be put in the placement's `configDir` for this component. */
  files: Record<string, string>;
  mounts: Mount[];
  ports: Port[];
  networks: NetworkName[];
  memory: Memory;
  /** It runs strangers' input: it gets the processor last, and is scraped through the guard. */
  untrusted?: true;
  /** Whom it runs as in a container, where that is not its program's usual user. */
  user?: number;
  /** Each user has a group of the same number. These are other users', whose files it may remove. */
  groups?: number[];
  /** Writable folders in a container's memory, besides `/tmp`. They count towards `memory`. */
  tmpfs?: string[];
  /** For the component's own network namespace. Empty unless the placement has one to offer. */
  sysctls: Record<string, string>;
  /** The components that must be ready before this one starts. */
  after: string[];
  readiness: Readiness;
  stop: { signal: NodeJS.Signals; graceMs: number };
}
