import { parseSettings } from '../../platform/config/settings.ts';
import { createLogger } from '../../platform/service/logging.ts';
import { checkBucket } from './check-bucket.ts';
import { checkRedis } from './check-redis.ts';
import { outsideCheckSettings } from './settings.ts';

const log = createLogger('outside-check');

try {
  const { bucket, redis } = parseSettings(outsideCheckSettings, process.env.TALON_SETTINGS);
  if (bucket) await checkBucket(bucket);
  if (redis) await checkRedis(redis);
  log.info('the outside parts are fit for use');
} catch (error) {
  log.fatal({ error }, 'an outside part is not fit for use');
  process.exit(1);
}
