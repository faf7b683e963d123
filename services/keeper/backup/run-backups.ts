import { sql } from 'slonik';
import { z } from 'zod';
import { RUN_KINDS } from '../../domain/backups/backup-runs.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { dropReplacedDatabase } from '../restore/drop-replaced.ts';
import type { KeeperSettings } from '../settings.ts';
import { applianceId } from './databases.ts';
import { takeTurn } from './locks.ts';
import { thinOldRepository } from './old-repository.ts';
import { openRepository, type Repository } from './repository.ts';
import { dueRun } from './schedule.ts';
import { takeBackup } from './take-backup.ts';
import { upkeep } from './upkeep.ts';

export type BackupSite = Pick<KeeperSettings, 'postgres' | 'documentsDir' | 'bucket' | 'backup'>;

const LOOK_EVERY_MS = 2_000;
const NAMED_DOCUMENTS = 10;
const BROKEN_OFF = 'The keeper stopped before the run had ended.';

const begunRun = z.object({ id: z.number(), kind: z.enum(RUN_KINDS), mayInit: z.boolean() });

/** Serves requests and the schedule, and leaves a row for each run. */
export function backupChore(database: Database, site: BackupSite, log: Logger): Chore {
  const databaseUrl = site.postgres.url;

  async function backUp(repository: Repository, run: z.output<typeof begunRun>): Promise<void> {
    const { snapshot, documents, missing } = await takeBackup(
      { database, databaseUrl, documentsDir: site.documentsDir, bucket: site.bucket, repository },
      run.mayInit,
    );
    await database.query(statement`
      update backup_runs set snapshot = ${snapshot}, documents = ${documents} where id = ${run.id}
    `);
    if (missing.length === 0) return;
    throw new OperatorError(
      `The backup was saved, but the store lacks whole files for ${missing.length} of its ` +
        `documents: ${missing.slice(0, NAMED_DOCUMENTS).join(', ')}. Recall them and send them again.`,
    );
  }

  async function noteRemoved(removed: string[]): Promise<void> {
    await database.query(statement`
      update backup_runs set removed = true where snapshot = any(${sql.array(removed, 'text')})
    `);
  }

  async function keepUp(repository: Repository, stopping: AbortSignal): Promise<void> {
    await noteRemoved(await upkeep(repository, await applianceId(database), site.backup.policy));
    await dropReplacedDatabase(database, databaseUrl);
    await noteRemoved(await thinOldRepository(database, repository, site.backup, stopping));
  }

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
      await (begun.kind === 'backup' ? backUp(repository, begun) : keepUp(repository, stopping));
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
