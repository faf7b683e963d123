import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import { z } from 'zod';
import { journalRun } from '../../domain/proofs/journal-runs.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import { dayStart } from '../backup/schedule.ts';
import type { KeeperSettings } from '../settings.ts';
import type { Checker } from './checker.ts';
import type { Sealer } from './sealer.ts';
import { witness, type Witnessing } from './witness.ts';

const RETRY_AFTER_MINUTES = 30;
const SEALING_DEADLINE_MS = 30_000;

export interface JournalSite extends Pick<KeeperSettings, 'journal'> {
  backup: Pick<KeeperSettings['backup'], 'dir' | 'time' | 'timeZone' | 'caCertificate'>;
}

const openRun = journalRun.pick({ id: true, kind: true }).extend({
  lastEventId: z.int(),
  /** A scheduled retry for the authority's sake does not write to on-call again. */
  tells: z.boolean(),
});

/**
 * Each day, counted from the backup's time, wants one witness, and a new appliance starts with its
 * first night. Answers with when one last succeeded or, until then, when sealing began.
 */
export async function scheduleWitness(database: Database, { backup }: JournalSite): Promise<Date> {
  return database.oneFirst(sql.type(z.object({ at: z.date() }))`
    with
      last as (
        select max(ended_at) filter (where failure is null) as succeeded_at, max(ended_at) as tried_at
        from journal_runs where kind = 'witness'
      ),
      queued as (
        insert into journal_runs (kind)
        select 'witness' from appliance, last
        where coalesce(succeeded_at, created_at) < ${dayStart(backup, sql.fragment`now()`)}
          and coalesce(tried_at < now() - ${RETRY_AFTER_MINUTES} * interval '1 minute', true)
        on conflict do nothing
      )
    select coalesce(succeeded_at, (select min(added_at) from journal_keys), now()) as at from last
  `);
}

/** Does the oldest run that an admin or the schedule has asked for. */
export async function serveRun(
  parts: { database: Database; site: JournalSite; sealer: Sealer; checker: Checker },
  stopping: AbortSignal,
): Promise<void> {
  const { database, site, sealer, checker } = parts;
  const run = await database.maybeOne(sql.type(openRun)`
    select id, kind, (select coalesce(max(id), 0) from events) as last_event_id, asked_by is not null or not exists (
      select from journal_runs
      where is_told and ended_at >= ${dayStart(site.backup, sql.fragment`now()`)}
    ) as tells
    from journal_runs where ended_at is null order by id limit 1
  `);
  if (!run) return;
  // It should cover what happened before it was asked for.
  const deadline = Date.now() + SEALING_DEADLINE_MS;
  const isBehind = (): boolean => (sealer.head?.checkpoint?.lastEvent ?? 0) < run.lastEventId;
  while (isBehind() && !sealer.finding && Date.now() < deadline) {
    await sleep(100, undefined, { signal: stopping });
  }

  const checkpoint = sealer.head?.checkpoint;
  let outcome: Partial<Witnessing> & { size: number | null; failure: string | null };
  if (run.kind === 'check') outcome = await checker.check(stopping);
  else if (!checkpoint)
    outcome = { size: null, failure: sealer.finding ?? 'Nothing is sealed yet.' };
  else {
    const settings = { ...site.journal, caCertificate: site.backup.caCertificate };
    const asked = { runId: run.id, tells: run.tells, stopping };
    outcome = { size: checkpoint.size, ...(await witness(settings, checkpoint, asked)) };
  }
  const { size, failure, isTold = false, stamp } = outcome;
  await database.query(statement`
    update journal_runs
    set ended_at = now(), size = ${size}, failure = ${failure}, is_told = ${isTold},
      stamp = ${stamp ? sql.binary(stamp) : null}
    where id = ${run.id} and ended_at is null
  `);
}
