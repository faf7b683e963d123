import { z } from 'zod';
import { STORE_SETTINGS } from '../domain/store/settings.ts';
import { listenSettings } from '../platform/config/settings.ts';
import { postgresSettings } from '../platform/postgres/database.ts';
import { backupSettings } from './backup/settings.ts';
import { certificateSettings } from './certificates/settings.ts';
import { journalSettings } from './journal/settings.ts';
import { probeSettings } from './probes/settings.ts';
import { scannerAddress } from './scanner/clamd.ts';

export const keeperSettings = z.strictObject({
  monitoring: listenSettings,
  /** As the database's owner. */
  postgres: postgresSettings,
  ...STORE_SETTINGS,
  backup: backupSettings,
  journal: journalSettings,
  scanner: scannerAddress.optional(),
  probes: probeSettings,
  /** Absent under plain HTTP. */
  certificates: certificateSettings.optional(),
});
export type KeeperSettings = z.output<typeof keeperSettings>;

/** What backups, drills and mending read of the keeper's settings. */
export type BackupSite = Pick<
  KeeperSettings,
  'postgres' | 'documentsDir' | 'bucket' | 'documentKey' | 'retiredDocumentKeys' | 'backup'
>;
