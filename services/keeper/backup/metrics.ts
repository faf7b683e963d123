import { Gauge, type Registry } from 'prom-client';
import { sql } from 'slonik';
import { z } from 'zod';
import { RUN_KINDS } from '../../domain/backups/backup-runs.ts';
import { IS_PAUSED } from '../../domain/backups/pause.ts';
import { withDeadline } from '../../platform/deadline.ts';
import type { Database } from '../../platform/postgres.ts';

/** A Postgres that hangs must not hold up the scrape that tells of it. */
const promptly = <T>(answer: Promise<T>): Promise<T> => withDeadline(answer, 500);

const lastRun = z.object({ kind: z.string(), seconds: z.number() });

/**
 * Read from the rows at each scrape, so a restart forgets nothing. While Postgres is down the last
 * values stand: a failure here would take the keeper's other metrics along.
 */
export function registerBackupMetrics(registry: Registry, database: Database): void {
  function lastRunGauge(name: string, help: string, state: 'succeeded' | 'failed'): void {
    new Gauge({
      name,
      help,
      labelNames: ['kind'],
      registers: [registry],
      async collect() {
        const rows = await promptly(
          database.any(
            sql.type(lastRun)`
          select kinds.kind, coalesce(date_part('epoch', coalesce(
            (select max(ended_at) from backup_runs where kind = kinds.kind and state = ${state}),
            (select created_at from appliance where ${state === 'succeeded'})
          )), 0) as seconds
          from unnest(${sql.array(RUN_KINDS, 'text')}) as kinds (kind)
        `,
          ),
        ).catch(() => []);
        for (const { kind, seconds } of rows) this.set({ kind }, seconds);
      },
    });
  }
  lastRunGauge(
    'talon_backup_last_success_timestamp_seconds',
    'When a run last succeeded. Until one has, when the appliance was set up.',
    'succeeded',
  );
  lastRunGauge(
    'talon_backup_last_failure_timestamp_seconds',
    'When a run last failed, or 0.',
    'failed',
  );
  new Gauge({
    name: 'talon_paused',
    help: '1 from a restore until an admin resumes.',
    registers: [registry],
    async collect() {
      const paused = await promptly(database.exists(sql.unsafe`select where ${IS_PAUSED}`)).catch(
        () => null,
      );
      if (paused !== null) this.set(Number(paused));
    },
  });
}
