import { Counter, Gauge, type Registry } from 'prom-client';
import { issueCanaryLink, removeCanaryLinks } from '../../domain/canary/canary-link.ts';
import type { LazyPool } from '../../platform/postgres/lazy-pool.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import type { Site } from '../site.ts';
import { WALK_STEPS, walkLink } from './walk-link.ts';

interface Parts {
  everyMs: number;
  site: Site;
  pool: LazyPool;
  registry: Registry;
  log: Logger;
}

export function canaryChore({ everyMs, site, pool, registry, log }: Parts): Chore {
  const registers = [registry];
  const ok = new Gauge({
    name: 'talon_canary_ok',
    help: 'Whether the last walk of the canary link succeeded.',
    registers,
  });
  const walks = new Counter({
    name: 'talon_canary_walks_total',
    help: 'Walks of the canary link: ok, or the step that failed.',
    labelNames: ['result'],
    registers,
  });
  for (const result of ['ok', ...WALK_STEPS]) walks.inc({ result }, 0);
  let lastResult: string | undefined;

  return {
    name: 'walk the canary',
    everyMs,
    async run(stopping) {
      const walk = await walkLink(site, () => pool.use(issueCanaryLink), stopping);
      if (!stopping.aborted) {
        ok.set(Number(walk.result === 'ok'));
        walks.inc({ result: walk.result });
        const level = walk.result === 'ok' ? 'info' : 'error';
        if (walk.result !== lastResult) log[level](walk, 'walked the canary');
        lastResult = walk.result;
      }
      await pool.use(removeCanaryLinks);
    },
  };
}
