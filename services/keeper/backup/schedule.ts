import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { RUN_KINDS, type RunKind } from '../../domain/backups/backup-runs.ts';
import { IS_PAUSED } from '../../domain/backups/pause.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import type { BackupSettings } from './settings.ts';

export const MAX_TRIES_A_DAY = 4;
/** Longer than restic takes to call a crashed run's lock stale. */
const RETRY_AFTER_MINUTES = 35;
const DRILL_EVERY_DAYS = 30;

/** When it was last `time` in the office's zone. */
export function dayStart(
  { time, timeZone }: Pick<BackupSettings, 'time' | 'timeZone'>,
  now: FragmentSqlToken,
): FragmentSqlToken {
  return sql.fragment`(
    select max(start)
    from generate_series(0, 1) as back, lateral (
      select ((${now} at time zone ${timeZone})::date - back + ${time}::time)
        at time zone ${timeZone} as start
    ) as candidate
    where start <= ${now}
  )`;
}

/**
 * What the schedule wants now. Each day, counted from `time`, wants one backup and then one upkeep,
 * however late the keeper comes to it. A new appliance starts with its first night. A drill
 * follows them once a month, from the appliance's second day on.
 */
export function dueRun(
  database: Queries,
  settings: Pick<BackupSettings, 'time' | 'timeZone'>,
  now: Date = new Date(),
): Promise<RunKind | null> {
  return database.maybeOneFirst(sql.type(z.object({ kind: z.enum(RUN_KINDS) }))`
    with
      clock (now) as (values (${now.toISOString()}::timestamptz)),
      day as (select ${dayStart(settings, sql.fragment`now`)} as start from clock),
      today as (select backup_runs.* from backup_runs, day where started_at >= day.start),
      backed_up as (
        select where not ${IS_PAUSED} and 'succeeded' = (
          select state from today where kind = 'backup' order by started_at desc limit 1
        )
      ),
      wanted (kind) as (
        select 'backup' from appliance, day where created_at < day.start
        union all
        -- Old backups may be all that is sound while the newest has failed, or a restore is in doubt.
        select 'upkeep' from backed_up
        union all
        select 'drill' from backed_up, appliance, clock
        where created_at < now - interval '1 day' and not exists (
          select from backup_runs
          where kind = 'drill' and state = 'succeeded'
            and started_at > now - ${DRILL_EVERY_DAYS} * interval '1 day'
        )
      )
    select kind from wanted, clock
    where (
      select count(*) filter (where state = 'succeeded') = 0
        and count(*) filter (where asked_by is null) < ${MAX_TRIES_A_DAY}
        and coalesce(max(ended_at) <= now - ${RETRY_AFTER_MINUTES} * interval '1 minute', true)
      from today where today.kind = wanted.kind
    )
    order by array_position(${sql.array(RUN_KINDS, 'text')}, kind)
    limit 1
  `);
}
