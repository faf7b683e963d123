import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import { z } from 'zod';
import { journalRun } from '../../domain/proofs/journal-runs.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import type { KeeperSettings } from '../settings.ts';
import type { Checker } from './checker.ts';
import type { Sealer } from './sealer.ts';
import type { WitnessSchedule } from './witness-schedule.ts';
import { witness, type Witnessing } from './witness.ts';

const SEALING_DEADLINE_MS = 30_000;

export interface JournalSite extends Pick<KeeperSettings, 'journal'> {
  backup: Pick<KeeperSettings['backup'], 'dir' | 'time' | 'timeZone' | 'caCertificate'>;
}

const openRun = journalRun.pick({ id: true, kind: true }).extend({
  lastEventId: z.int(),
  /** A scheduled retry for the authority's sake does not write to on-call again. */
  tells: z.boolean(),
});

interface RunParts {
  database: Database;
  site: JournalSite;
  sealer: Sealer;
  checker: Checker;
  schedule: WitnessSchedule;
}
type Outcome = Partial<Witnessing> & { size: number | null; failure: string | null };

async function perform(
  { site, sealer, checker, schedule }: RunParts,
  run: z.output<typeof openRun>,
  stopping: AbortSignal,
): Promise<Outcome> {
  // It should cover what happened before it was asked for.
  const deadline = Date.now() + SEALING_DEADLINE_MS;
  const isBehind = (): boolean => (sealer.head?.checkpoint?.lastEvent ?? 0) < run.lastEventId;
  while (isBehind() && !sealer.finding && Date.now() < deadline) {
    await sleep(100, undefined, { signal: stopping });
  }
  if (run.kind === 'check') return checker.check(stopping);

  const checkpoint = sealer.head?.checkpoint;
  if (!checkpoint) {
    await schedule.record({ isTold: false, witnessed: undefined });
    return { size: null, failure: sealer.finding ?? 'Nothing is sealed yet.' };
  }
  const settings = { ...site.journal, caCertificate: site.backup.caCertificate };
  const done = await witness(settings, checkpoint, { runId: run.id, tells: run.tells, stopping });
  await schedule.record({ isTold: done.isTold, witnessed: done.failure ? undefined : checkpoint });
  return { size: checkpoint.size, ...done };
}

/** Does the oldest run that an admin or the schedule has asked for. */
export async function serveRun(parts: RunParts, stopping: AbortSignal): Promise<void> {
  const { database, schedule } = parts;
  const run = await database.maybeOne(sql.type(openRun)`
    select id, kind, (select coalesce(max(id), 0) from events) as last_event_id,
      asked_by is not null or ${schedule.isUntold()} as tells
    from journal_runs where ended_at is null order by id limit 1
  `);
  if (!run) return;
  const end = ({ size, failure, isTold = false, stamp }: Outcome) =>
    database.query(statement`
      update journal_runs
      set ended_at = now(), size = ${size}, failure = ${failure}, is_told = ${isTold},
        stamp = ${stamp ? sql.binary(stamp) : null}
      where id = ${run.id} and ended_at is null
    `);
  try {
    await end(await perform(parts, run, stopping));
  } catch (error) {
    // Left open, it would be repeated for ever, ahead of every other run.
    const failure = 'The keeper could not finish it. On the server, read: docker logs talon-keeper';
    if (!stopping.aborted) await end({ size: null, failure });
    throw error;
  }
}
