import { Counter, Gauge, type Registry } from 'prom-client';
import { measureSpools, type Spools } from './spool.ts';
import { WARNINGS } from './tools/yt-dlp-warnings.ts';

export interface WorkerMetrics {
  running: Gauge<'queue'>;
  ended: Counter<'queue' | 'outcome'>;
  warnings: Counter<'warning'>;
}

export function createMetrics(registry: Registry, spools: Spools): WorkerMetrics {
  const registers = [registry];
  new Gauge({
    name: 'talon_worker_spool_bytes',
    help: 'The size of all the spools together.',
    registers,
    async collect() {
      this.set((await measureSpools(spools)).totalBytes);
    },
  });
  const warnings = new Counter({
    name: 'talon_worker_warnings_total',
    help: 'Runs of yt-dlp that warned of a missing or failed part, even if they then succeeded.',
    labelNames: ['warning'],
    registers,
  });
  for (const warning of WARNINGS) warnings.inc({ warning }, 0);
  return {
    warnings,
    running: new Gauge({
      name: 'talon_worker_jobs_running',
      help: 'Jobs that this worker is running.',
      labelNames: ['queue'],
      registers,
    }),
    ended: new Counter({
      name: 'talon_worker_jobs_total',
      help: 'Jobs that this worker has ended: done, or the reason of the failure.',
      labelNames: ['queue', 'outcome'],
      registers,
    }),
  };
}
