import { Redis } from 'ioredis';
import { numberAfter, probe, PROBE_DEADLINE_MS, type Probe } from './probe.ts';

export function redisProbe(url: string): Probe {
  return probe({
    name: 'Redis',
    up: 'talon_redis_up',
    gauges: {
      talon_redis_used_bytes: 'The memory that Redis uses.',
      talon_redis_max_bytes: 'The memory past which Redis refuses writes.',
      talon_redis_noeviction: 'Whether a full Redis keeps its keys.',
    },
    async read() {
      // A connection for each look, so that one which a restart has left half open misleads nobody.
      const redis = new Redis(url, {
        connectTimeout: PROBE_DEADLINE_MS,
        commandTimeout: PROBE_DEADLINE_MS,
        retryStrategy: () => null,
        enableReadyCheck: false,
        disableClientInfo: true,
      }).on('error', () => {});
      const report = await redis.info('memory').finally(() => redis.disconnect());
      return {
        talon_redis_used_bytes: numberAfter('used_memory', report),
        talon_redis_max_bytes: numberAfter('maxmemory', report),
        talon_redis_noeviction: Number(report.includes('maxmemory_policy:noeviction')),
      };
    },
  });
}
