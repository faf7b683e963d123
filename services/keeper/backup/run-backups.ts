import { sql } from 'slonik';
import { z } from 'zod';
import { RUN_KINDS } from '../../domain/backups/backup-runs.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { dropLeftScratch } from '../drill/try-dump.ts';
import type { BackupSite } from '../settings.ts';
import { takeTurn } from './locks.ts';
import { openRepository } from './repository.ts';
import { RUNS } from './run-kinds.ts';
import { dueRun } from './schedule.ts';

const LOOK_EVERY_MS = 2_000;
const BROKEN_OFF = 'The keeper stopped before the run had ended.';

const begunRun = z.object({ id: z.number(), kind: z.enum(RUN_KINDS), mayInit: z.boolean() });

/** Serves requests and the schedule, and leaves a row for each run. */
export function backupChore(database: Database, site: BackupSite, log: Logger): Chore {
  const databaseUrl = site.postgres.url;

  async function endRunning(failure: string | null): Promise<void> {
    await database.query(statement`
      update backup_runs
      set state = ${failure ? 'failed' : 'succeeded'}, failure = ${failure}, ended_at = now()
      where state = 'running'
    `);
  }

  async function run(stopping: AbortSignal): Promise<void> {
    const open = await database.exists(sql.unsafe`
      select from backup_runs where state in ('waiting', 'running')
    `);
    if (!open && !(await dueRun(database, site.backup))) return;
    await using held = new AsyncDisposableStack();
    if (!(await takeTurn(databaseUrl, held))) return;
    // The turn is ours, so whoever began such a run is dead.
    await endRunning(BROKEN_OFF);
    await dropLeftScratch(database, databaseUrl).catch((error: unknown) =>
      log.error({ error }, "cannot drop an earlier drill's database"),
    );

    const repository = await openRepository(site.backup, stopping);
    const due = await dueRun(database, site.backup);
    // A request goes first, and how it ends may change what is due.
    if (due) {
      await database.query(statement`
        insert into backup_runs (kind)
        select ${due} where not exists (select from backup_runs where state = 'waiting')
        on conflict do nothing
      `);
    }
    const begun = await database.maybeOne(sql.type(begunRun)`
      update backup_runs
      set state = 'running', started_at = now(), repository = ${repository.fingerprint}
      where id = (select min(id) from backup_runs where state = 'waiting')
      returning id, kind, new_repository or not exists (
        select from backup_runs where repository = ${repository.fingerprint} and snapshot is not null
      ) as may_init
    `);
    if (!begun) return;
    const facts = { run: begun.id, kind: begun.kind };
    try {
      await RUNS[begun.kind]({ ...begun, database, site, repository, log, stopping });
    } catch (error) {
      log.error({ error, ...facts }, 'a run on the backup repository failed');
      const failure = error instanceof OperatorError ? error.message : "See the keeper's log.";
      return endRunning(stopping.aborted ? BROKEN_OFF : failure);
    }
    await endRunning(null);
    log.info(facts, 'a run on the backup repository succeeded');
  }

  return { name: 'backups', everyMs: LOOK_EVERY_MS, run };
}
