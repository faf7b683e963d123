import type { Registry } from 'prom-client';
import { sql } from 'slonik';
import { z } from 'zod';
import { RUN_KINDS } from '../../domain/backups/backup-runs.ts';
import { IS_PAUSED } from '../../domain/backups/pause.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { gaugesIn } from '../../platform/service/gauges.ts';
import type { Chore } from '../../platform/service/repeat.ts';

const lastRuns = z.object({ kind: z.string(), success: z.number(), failure: z.number() });

/**
 * Read from the rows, so a restart forgets nothing. Apart from the scrape, which a Postgres that is
 * down must not hold up: it is the one that tells of it.
 */
export function backupMetricsChore(registry: Registry, database: Database): Chore {
  const gauge = gaugesIn(registry);
  const lastSuccess = gauge(
    'talon_backup_last_success_timestamp_seconds',
    'When a run last succeeded. Until one has, when the appliance was set up.',
    'kind',
  );
  const lastFailure = gauge(
    'talon_backup_last_failure_timestamp_seconds',
    'When a run last failed, or 0.',
    'kind',
  );
  const paused = gauge('talon_paused', '1 from a restore until an admin resumes.');
  // Absent until it is read: a 0 from a keeper that cannot reach Postgres would end the alert.
  paused.remove();
  const lastEnd = (state: string) => sql.fragment`
    (select max(ended_at) from backup_runs where kind = kinds.kind and state = ${state})
  `;
  return {
    name: 'measure the backups',
    everyMs: 2_000,
    async run() {
      const rows = await database.any(sql.prepared('last_backup_runs', lastRuns)`
        select
          kinds.kind,
          date_part('epoch', coalesce(${lastEnd('succeeded')}, appliance.created_at)) as success,
          coalesce(date_part('epoch', ${lastEnd('failed')}), 0) as failure
        from appliance, unnest(${sql.array(RUN_KINDS, 'text')}) as kinds (kind)
      `);
      for (const { kind, success, failure } of rows) {
        lastSuccess.set({ kind }, success);
        lastFailure.set({ kind }, failure);
      }
      paused.set(Number(await database.exists(sql.unsafe`select where ${IS_PAUSED}`)));
    },
  };
}
