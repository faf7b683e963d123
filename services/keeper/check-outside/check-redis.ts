import { Redis } from 'ioredis';
import { QUEUE_PREFIX } from '../../domain/media/job.ts';
import { tlsTarget } from '../../platform/http/tls-target.ts';
import { faultList } from '../../platform/operator-error.ts';

const DEADLINE_MS = 10_000;

/**
 * Each is harmless where it is allowed. Redis checks rights before it reads arguments, so the two
 * that would make it connect elsewhere are given no address.
 */
const NOT_FOR_WORKERS = [
  ['exists', 'outside-the-queues'],
  ['keys', 'no-such-key'],
  ['config', 'get', 'maxmemory'],
  ['acl', 'users'],
  ['replicaof', '', 'no-port'],
  ['migrate', '', 'no-port', `${QUEUE_PREFIX}:check`, 'no-db', '0'],
];

/** `OK`, or the first word of the refusal, such as `NOPERM`. The rest of it may quote a login. */
async function outcome(url: URL, [command, ...args]: string[]): Promise<string> {
  const { host, port, servername } = tlsTarget(url.href);
  const redis = new Redis({
    host,
    port,
    tls: { servername },
    username: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    protocol: 2,
    connectTimeout: DEADLINE_MS,
    commandTimeout: DEADLINE_MS,
    retryStrategy: () => null,
    enableReadyCheck: false,
    disableClientInfo: true,
  });
  let fault: NodeJS.ErrnoException | undefined;
  redis.on('error', (error: Error) => (fault ??= error));
  try {
    await redis.call(command!, ...args);
    return 'OK';
  } catch (error) {
    fault ??= error as Error;
    if (fault.message.startsWith('ERR unknown command')) return 'NOPERM';
    return fault.code ?? /^[A-Z]+\b/.exec(fault.message)?.[0] ?? 'no answer';
  } finally {
    redis.disconnect();
  }
}

/** Talon cannot set an outside server's rights, so it tries them before any worker gets there. */
export async function checkRedis(urls: { url: string; workerUrl: string }): Promise<void> {
  const [bot, worker] = [new URL(urls.url), new URL(urls.workerUrl)];
  const faults: string[] = [];
  for (const [name, url] of Object.entries({ redisUrl: bot, redisWorkerUrl: worker })) {
    const got = await outcome(url, ['exists', `${QUEUE_PREFIX}:check`]);
    if (got !== 'OK') faults.push(`${name} cannot read the queues: ${got}`);
  }
  if (faults.length === 0) {
    const nobody = new URL(`rediss://${bot.host}`);
    if ((await outcome(nobody, ['ping'])) !== 'NOAUTH') {
      faults.push('it serves those who give no password, as a worker could choose to');
    }
    for (const command of NOT_FOR_WORKERS) {
      if ((await outcome(worker, command)) === 'NOPERM') continue;
      faults.push(`redisWorkerUrl may do more than work the queues: ${command[0]!.toUpperCase()}`);
    }
  }
  if (faults.length > 0) {
    throw faultList('The outside Redis is unfit. See docs/scaling.md:', faults);
  }
}
