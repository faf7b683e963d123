import { alert } from './alert.ts';
import { changedKey } from './changed-key.ts';
import { delivery } from './delivery.ts';
import { destroy } from './destroy.ts';
import { exposure } from './exposure.ts';
import { failedMigration } from './failed-migration.ts';
import { failedStart } from './failed-start.ts';
import { failedUpgrade } from './failed-upgrade.ts';
import { flippedByte } from './flipped-byte.ts';
import { fullDisk } from './full-disk.ts';
import { hung } from './hung.ts';
import { interruptedUpgrade } from './interrupted-upgrade.ts';
import { mediaLoad } from './media-load.ts';
import { memory } from './memory.ts';
import { mtu } from './mtu.ts';
import { noChanges } from './no-changes.ts';
import { policy } from './policy.ts';
import { postgresVersion } from './postgres-version.ts';
import { prune } from './prune.ts';
import { restore } from './restore.ts';
import type { Step } from './step.ts';
import { up } from './up.ts';
import { upgrade } from './upgrade.ts';
import { workers } from './workers.ts';

/** In the order of a whole run. */
export const STEPS: Record<string, Step> = {
  up,
  exposure,
  'no-changes': noChanges,
  memory,
  delivery,
  workers,
  'media-load': mediaLoad,
  alert,
  policy,
  upgrade,
  'failed-migration': failedMigration,
  'changed-key': changedKey,
  'failed-start': failedStart,
  mtu,
  hung,
  'flipped-byte': flippedByte,
  'full-disk': fullDisk,
  'postgres-version': postgresVersion,
  'failed-upgrade': failedUpgrade,
  'interrupted-upgrade': interruptedUpgrade,
  prune,
  destroy,
  restore,
};
