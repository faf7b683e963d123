import { z } from 'zod';
import { STORE_SETTINGS } from '../domain/documents/store-settings.ts';
import { postgresSettings } from '../platform/postgres.ts';
import { listenSettings } from '../platform/settings.ts';
import { backupSettings } from './backup/settings.ts';
import { certificateSettings } from './certificates/settings.ts';
import { probeSettings } from './probes/settings.ts';

export const keeperSettings = z.strictObject({
  monitoring: listenSettings,
  /** As the database's owner. */
  postgres: postgresSettings,
  ...STORE_SETTINGS,
  backup: backupSettings,
  probes: probeSettings,
  /** Absent under plain HTTP. */
  certificates: certificateSettings.optional(),
});
export type KeeperSettings = z.output<typeof keeperSettings>;
