import { deriveSecret } from '../../services/platform/secrets.ts';
import type { Component, Memory } from './component.ts';
import { LOOPBACK, workAddress, type Placement } from './placement.ts';
import type { Secrets } from './secrets.ts';

export type DatabaseRole = keyof Secrets['postgresPasswords'] | 'talon_inbox';
type Passwords = Pick<Secrets, 'postgresPasswords' | 'postgresUrl'>;

export const OWNER = 'talon';
const DATABASE = 'talon';
export const POSTGRES_MEMORY: Memory = { baseMiB: 256, share: 0.15 };

/**
 * The web inbox's password is a one-way function of the owner's. So it is rotated with the others,
 * and a config or a recovery kit that does not name it still deploys.
 */
export function rolePasswords({ postgresPasswords }: Passwords): Record<DatabaseRole, string> {
  return {
    ...postgresPasswords,
    talon_inbox: deriveSecret(postgresPasswords[OWNER], 'talon_inbox'),
  };
}

export function postgresUrl(role: DatabaseRole, secrets: Passwords, placement: Placement): string {
  const password = rolePasswords(secrets)[role];
  if (secrets.postgresUrl !== undefined) {
    const url = new URL(secrets.postgresUrl);
    // To the driver this means that the certificate and its name are checked too.
    url.search = 'sslmode=require';
    if (role !== OWNER) [url.username, url.password] = [role, password];
    return url.href;
  }
  const address = workAddress(placement, 'postgres');
  return `postgresql://${role}:${password}@${address}/${DATABASE}`;
}

export function describePostgres(secrets: Passwords, placement: Placement): Component {
  const port = placement.port('postgres');
  const settings = {
    listen_addresses: placement.listenHost,
    port,
    unix_socket_directories: placement.postgresSocketDir ?? '',
    max_connections: placement.sizes.postgresConnections,
    shared_buffers: `${placement.sizes.postgresBuffersMiB}MB`,
    // A spent link must stay spent after a power cut.
    fsync: 'on',
    synchronous_commit: 'on',
    // Talon uses neither serializable transactions nor logical replication.
    max_pred_locks_per_transaction: 10,
    max_logical_replication_workers: 0,
    random_page_cost: 1.1,
    jit: 'off',
    timezone: 'UTC',
    log_timezone: 'UTC',
    // Statements, parameters and DETAIL quote what users sent, and so can the first line of an
    // ERROR. The level `log` ranks above `error` here; the services log each error's code.
    log_min_messages: 'log',
    log_min_error_statement: 'panic',
    log_error_verbosity: 'terse',
    log_statement: 'none',
    log_parameter_max_length: 0,
    log_parameter_max_length_on_error: 0,
  };
  return {
    name: 'postgres',
    program: 'postgres',
    command: [
      'postgres',
      ...Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
    ],
    // How the official image is told to make its cluster. The local target reads the same names.
    env: {
      PGDATA: `${placement.volumeDir('postgres')}/cluster`,
      POSTGRES_DB: DATABASE,
      POSTGRES_USER: OWNER,
      POSTGRES_PASSWORD: secrets.postgresPasswords[OWNER],
      POSTGRES_INITDB_ARGS: '--encoding=UTF8 --locale=C.UTF-8 --auth=scram-sha-256',
    },
    files: {},
    mounts: [{ volume: 'postgres', writable: true }],
    ports: [{ number: port, published: false }],
    networks: ['postgres'],
    memory: POSTGRES_MEMORY,
    tmpfs: placement.postgresSocketDir === undefined ? [] : [placement.postgresSocketDir],
    sysctls: {},
    after: [],
    readiness: {
      kind: 'command',
      command: ['pg_isready', '-h', LOOPBACK, '-p', String(port), '-U', OWNER, '-d', DATABASE],
    },
    stop: { signal: 'SIGINT', graceMs: 60_000 },
  };
}
