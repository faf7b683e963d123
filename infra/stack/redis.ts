import { QUEUE_PREFIX } from '../../services/domain/media/job.ts';
import { hashSecret } from '../../services/platform/secrets.ts';
import type { Component, Memory, NetworkName } from './component.ts';
import { hasMedia, type Deployment } from './deployment.ts';
import { LOOPBACK, workAddress, type Placement } from './placement.ts';
import type { Secrets } from './secrets.ts';

type Password = Pick<Secrets, 'redisPassword' | 'redis'>;

export const REDIS_MEMORY: Memory = { baseMiB: 96, share: 0.02 };

export const REDIS_RELAY = 'redis-relay';

/** For the list of networks of a service that uses Redis when there is one. */
export const redisNetwork = (deployment: Deployment): NetworkName[] =>
  hasMedia(deployment) ? ['redis'] : [];

function loginUrl(user: string, password: string, placement: Placement): string {
  return `redis://${user}:${password}@${workAddress(placement, 'redis')}`;
}

/** The same login, at the relay to an outside Redis. */
function relayed(url: string, placement: Placement): string {
  const { username, password } = new URL(url);
  return `redis://${username}:${password}@${placement.host(REDIS_RELAY)}:${placement.port('redis')}`;
}

export function redisUrl({ redisPassword, redis }: Password, placement: Placement): string {
  if (redis) return relayed(redis.url, placement);
  return loginUrl('default', redisPassword, placement);
}

/** One way: who has it learns nothing of the password that it comes from. */
const probePassword = (redisPassword: string): string => hashSecret(`probe ${redisPassword}`);

/** For a user who may only ask for INFO. An outside Redis has none, so there it is the workers'. */
export function redisProbeUrl({ redisPassword, redis }: Password, placement: Placement): string {
  if (redis) return relayed(redis.workerUrl, placement);
  return loginUrl('probe', probePassword(redisPassword), placement);
}

const workerPassword = (redisPassword: string): string => hashSecret(`worker ${redisPassword}`);

/** What BullMQ needs, and nothing that lists keys. It reads the server's version from INFO. */
export const WORKER_RIGHTS = [
  `~${QUEUE_PREFIX}:* resetchannels`,
  '+@string +@list +@set +@sortedset +@hash +@stream +@transaction -@dangerous',
  '+del +unlink +exists +rename +type +pexpire +pexpireat +persist +pttl +time',
  '+eval +evalsha +script|load +ping +info +client|setname',
].join(' ');

/** For a user who may touch the media queues alone. */
export function redisWorkerUrl({ redisPassword, redis }: Password, placement: Placement): string {
  if (redis) return relayed(redis.workerUrl, placement);
  return loginUrl('worker', workerPassword(redisPassword), placement);
}

export function describeRedis({ redisPassword }: Password, placement: Placement): Component {
  const port = placement.port('redis');
  const config = `bind ${placement.listenHost}
port ${port}
requirepass ${redisPassword}
user probe on >${probePassword(redisPassword)} +info
user worker on >${workerPassword(redisPassword)} ${WORKER_RIGHTS}
dir "${placement.volumeDir('redis')}"
appendonly yes
save ""
maxmemory ${placement.sizes.redisMiB}mb
# A queue that has lost some of its keys is corrupt, so a full Redis refuses writes instead.
maxmemory-policy noeviction
`;
  return {
    name: 'redis',
    program: 'redis',
    command: ['redis-server', `${placement.configDir('redis')}/redis.conf`],
    env: { REDISCLI_AUTH: redisPassword },
    files: { 'redis.conf': config },
    mounts: [{ volume: 'redis', writable: true }],
    ports: [{ number: port, published: false }],
    networks: ['redis', 'workers'],
    memory: REDIS_MEMORY,
    sysctls: {},
    after: [],
    readiness: {
      kind: 'command',
      command: ['redis-cli', '-e', '-h', LOOPBACK, '-p', String(port), 'ping'],
    },
    stop: { signal: 'SIGTERM', graceMs: 10_000 },
  };
}
