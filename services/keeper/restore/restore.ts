import { sql } from 'slonik';
import type { z } from 'zod';
import { OperatorError } from '../../platform/operator-error.ts';
import { migrate, type Migration } from '../../platform/postgres/migrate.ts';
import {
  databaseName,
  MAINTENANCE_DATABASE,
  openDatabase,
  siblingUrl,
} from '../backup/databases.ts';
import { loadDump } from '../backup/load-dump.ts';
import { holdOffDeletions, takeTurn, waitForTurn } from '../backup/locks.ts';
import { openRepository } from '../backup/repository.ts';
import { backupsAmong, listSnapshots, type Backup } from '../backup/snapshots.ts';
import { journalFiles } from '../journal/journal-files.ts';
import { readTail } from '../journal/read-tail.ts';
import { keeperSettings } from '../settings.ts';
import { chooseBackup, describeBackup } from './choose-backup.ts';
import { disarm } from './disarm.ts';
import { redoRemovals } from './redo-removals.ts';
import { requireRestoreRights } from './require-rights.ts';
import { restoreFiles, type RestoredFiles } from './restore-files.ts';
import { readChoices, settleChoices } from './settle-choices.ts';
import { readKnownKeys, type SettledKeys } from './settle-keys.ts';
import { readStandings, settleStaff, type SettledStaff } from './settle-staff.ts';
import { readTakenBack, settleTakenBack } from './settle-taken-back.ts';
import { createScratch, dropDatabase, sideDatabases, swapDatabases } from './swap-databases.ts';
import { undoneRemovals } from './undone-removals.ts';

/** The part of the keeper's settings that a restore reads. */
export const restoreSettings = keeperSettings
  .pick({
    postgres: true,
    documentsDir: true,
    bucket: true,
    documentKey: true,
    retiredDocumentKeys: true,
    backup: true,
  })
  .strip();

export interface RestoreOptions {
  settings: z.output<typeof restoreSettings>;
  migrations: readonly Migration[];
  snapshot?: string;
  salvage?: boolean;
  /** False leaves later erasures, unbindings, recalls and deletions listed, as one may have been a mistake. */
  redo?: boolean;
  /** The API key of whoever asked, which is not held. */
  operatorKey?: string;
  announce: (step: string) => void;
}

export interface Restored extends RestoredFiles, SettledKeys, SettledStaff {
  backup: Backup;
  links: number;
  invitations: number;
  redone: number;
}

/** Builds the restored database beside the live one. Until the swap, the services notice nothing. */
export async function restore(request: RestoreOptions): Promise<Restored> {
  const { settings, migrations, salvage = false, redo = true, operatorKey, announce } = request;
  const liveUrl = settings.postgres.url;
  const liveName = databaseName(liveUrl);
  const scratchName = sideDatabases(liveName).scratch;
  const scratchUrl = siblingUrl(liveUrl, scratchName);

  await using held = new AsyncDisposableStack();
  if (!(await takeTurn(liveUrl, held))) {
    announce('Waiting for the backup or restore that is under way');
    await waitForTurn(liveUrl, held);
  }
  const repository = await openRepository(settings.backup);
  const backups = backupsAmong(await listSnapshots(repository));
  const backup = chooseBackup(backups, request.snapshot, migrations);
  if (backup.store === 'bucket' && !settings.bucket && !salvage) {
    throw new OperatorError(
      'The documents of this backup are in a bucket, and this appliance has none. Set `bucket` ' +
        'and run pulumi up or, to go on without those documents, add --salvage.',
    );
  }

  announce(`Loading backup ${describeBackup(backup)}`);
  const server = await openDatabase(siblingUrl(liveUrl, MAINTENANCE_DATABASE), held);
  await requireRestoreRights(server);
  await createScratch(server, scratchName);
  held.defer(() => dropDatabase(server, scratchName).catch(() => {}));
  await loadDump(repository, backup, scratchUrl);
  const pools = held.use(new AsyncDisposableStack());
  const restored = await openDatabase(scratchUrl, pools);
  await migrate(restored, migrations);
  // A dump has no statistics, and the planner would guess.
  await restored.query(sql.unsafe`analyze`);

  announce('Checking every document, and fetching those that are missing or damaged');
  await holdOffDeletions(liveUrl, held);
  const files = await restoreFiles({ restored, repository, backup, settings, salvage });

  announce('Revoking links and invitations, and switching over');
  // The live database may be too broken to ask, which is a reason to restore and no obstacle.
  const live = await openDatabase(liveUrl, pools);
  const undone = await undoneRemovals(live, restored, backup).catch(() => null);
  const known = await readKnownKeys(live).catch(() => []);
  const ended = await disarm(restored, backup, files, { undone, known, operatorKey });
  const staff = await settleStaff(restored, await readStandings(live).catch(() => []));
  await settleChoices(restored, await readChoices(live).catch(() => []));
  await settleTakenBack(restored, await readTakenBack(live).catch(() => []));
  const redone = redo ? await redoRemovals(restored) : 0;
  await journalFiles(settings.backup.dir).allowBranch((await readTail(restored)).branch);
  await pools.disposeAsync();
  await swapDatabases(server, liveName, scratchName);
  return { backup, ...files, ...ended, ...staff, redone };
}
