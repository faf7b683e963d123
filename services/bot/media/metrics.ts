import { Counter, Gauge, type Registry } from 'prom-client';
import { QUEUE_NAMES } from '../../domain/media/job.ts';
import { platformLabels } from '../../domain/media/platforms.ts';
import type { MediaPolicy } from '../../domain/media/policy.ts';

const FETCH_OUTCOMES = ['done', 'user_error', 'failed'];
const REFUSALS = ['account-limit', 'queue-full'];

export interface MediaMetrics {
  fetches: Counter<'platform' | 'outcome'>;
  blocks: Counter<'platform'>;
  cacheHits: Counter;
  refusals: Counter<'reason'>;
  depth: Gauge<'queue'>;
  oldestWaitingSeconds: Gauge<'queue'>;
}

/** Every series exists from the start, so that an alert sees its first increase. */
export function createMediaMetrics(registry: Registry, policy: MediaPolicy): MediaMetrics {
  const registers = [registry];
  const byQueue = (name: string, help: string): Gauge<'queue'> =>
    new Gauge({ name, help, labelNames: ['queue'], registers });
  const limit = byQueue('talon_media_queue_limit', 'The most fetches that the queue takes.');
  const metrics: MediaMetrics = {
    fetches: new Counter({
      name: 'talon_media_fetches_total',
      help: 'Fetches that a worker ended. A user_error says nothing of the platform.',
      labelNames: ['platform', 'outcome'],
      registers,
    }),
    blocks: new Counter({
      name: 'talon_media_blocks_total',
      help: 'Failed fetches in which the site turned this server away, or wanted its cookies.',
      labelNames: ['platform'],
      registers,
    }),
    cacheHits: new Counter({
      name: 'talon_media_cache_hits_total',
      help: 'Requests answered with a file that Telegram already had.',
      registers,
    }),
    refusals: new Counter({
      name: 'talon_media_refusals_total',
      help: 'Requests refused by a depth limit.',
      labelNames: ['reason'],
      registers,
    }),
    depth: byQueue('talon_media_queue_depth', 'Fetches that are waiting or running.'),
    oldestWaitingSeconds: byQueue(
      'talon_media_oldest_waiting_seconds',
      'How long the oldest fetch that no worker has taken has waited.',
    ),
  };
  for (const platform of platformLabels(policy)) {
    for (const outcome of FETCH_OUTCOMES) metrics.fetches.inc({ platform, outcome }, 0);
    metrics.blocks.inc({ platform }, 0);
  }
  for (const reason of REFUSALS) metrics.refusals.inc({ reason }, 0);
  for (const queue of QUEUE_NAMES) {
    limit.set({ queue }, policy.queueDepth[queue]);
    metrics.depth.set({ queue }, 0);
    metrics.oldestWaitingSeconds.set({ queue }, 0);
  }
  return metrics;
}
