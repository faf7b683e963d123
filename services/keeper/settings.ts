import { z } from 'zod';
import { bucketSettings } from '../domain/documents/bucket/settings.ts';
import { postgresSettings } from '../platform/postgres.ts';
import { documentKeySetting, listenSettings } from '../platform/settings.ts';
import { backupSettings } from './backup/settings.ts';
import { certificateSettings } from './certificates/settings.ts';
import { probeSettings } from './probes/settings.ts';

export const keeperSettings = z.strictObject({
  monitoring: listenSettings,
  /** As the database's owner. */
  postgres: postgresSettings,
  documentsDir: z.string().min(1),
  bucket: bucketSettings.optional(),
  documentKey: documentKeySetting,
  retiredDocumentKeys: z.array(documentKeySetting).default([]),
  backup: backupSettings,
  probes: probeSettings,
  /** Absent under plain HTTP. */
  certificates: certificateSettings.optional(),
});
export type KeeperSettings = z.output<typeof keeperSettings>;
