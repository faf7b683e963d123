import { isIP } from 'node:net';
import { z } from 'zod';
import { bucketSettings } from '../../services/domain/store/bucket/settings.ts';

/** A stray `%` makes the login undecodable, which is no better than having none. */
function hasLogin({ password, username }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}`);
    return password !== '';
  } catch {
    return false;
  }
}

/** The message never quotes the URL, which holds a password. */
const urlWhere = (isSound: (url: URL) => boolean, expected: string) =>
  z
    .string()
    .trim()
    .refine((text) => {
      const url = URL.parse(text);
      return url !== null && url.hash === '' && hasLogin(url) && isSound(url);
    }, `expected ${expected}, with any of @ : / ? # % in the password percent-encoded`);

/**
 * The owner's name is in every dump, so one name lets a backup be restored on any server. The
 * driver checks a certificate against a name only. A restore adds suffixes to the database's name.
 */
export const outsidePostgresUrl = urlWhere(
  ({ protocol, username, hostname, pathname, search }) =>
    /^postgres(ql)?:$/.test(protocol) &&
    username === 'talon' &&
    !isIP(hostname) &&
    !hostname.startsWith('[') &&
    /^\/(?!postgres$)[\w-]{1,50}$/.test(pathname) &&
    /^(\?sslmode=(require|verify-ca|verify-full))?$/.test(search),
  'postgresql://talon:<password>@<host name>:<port>/<its own database>, which is reached over TLS',
);

export const outsideRedisUrl = urlWhere(
  ({ protocol, pathname, search }) =>
    protocol === 'rediss:' && /^(\/0?)?$/.test(pathname) && search === '',
  'rediss://<user>:<password>@<host>:<port>, which is TLS and database 0',
);

export const outsideBucket = bucketSettings.extend({
  backedUpElsewhere: z.literal(
    true,
    "expected true: Talon's backups hold no file that is in the bucket, so turn on its " +
      'versioning or replication first (docs/scaling.md)',
  ),
});

/** Each fault begins with the setting to mend. */
export function redisPairFaults(url: string | undefined, workerUrl: string | undefined): string[] {
  if (url === undefined) {
    return workerUrl === undefined ? [] : ['redisUrl: not set, though redisWorkerUrl is'];
  }
  if (workerUrl === undefined) {
    return ['redisWorkerUrl: not set, though redisUrl is; workers need a user of their own'];
  }
  const [bot, worker] = [URL.parse(url), URL.parse(workerUrl)];
  if (!bot || !worker) return [];
  if (bot.host !== worker.host) return ['redisWorkerUrl: expected the same server as in redisUrl'];
  return (bot.username || 'default') === (worker.username || 'default')
    ? ['redisWorkerUrl: is the same user as in redisUrl; workers need one of their own']
    : [];
}
