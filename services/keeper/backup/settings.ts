import { z } from 'zod';
import { backupsPolicy } from '../../domain/backups/policy.ts';
import { documentsPolicy } from '../../domain/documents/policy.ts';

export const DEFAULT_BACKUP_TIME = '03:30';

export const backupTimeSetting = z
  .string()
  .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'expected a time of day such as 03:30');

/** A folder inside the keeper's container would go with the container, so none can be named. */
export const remoteRepositorySetting = z
  .string()
  .regex(
    /^(s3|b2|azure|gs|swift|rest):\S+$/,
    'expected a restic repository that starts with s3:, b2:, azure:, gs:, swift: or rest:',
  );

export const backupEnvSetting = z.record(
  z
    .string()
    .regex(/^[A-Z][A-Z0-9_]*$/)
    .refine((name) => !/^RESTIC_(PASSWORD|REPOSITORY)/.test(name)),
  z.string(),
  'expected variables such as {"AWS_ACCESS_KEY_ID": "…"}, without restic\'s password or repository',
);

export const backupSettings = z.strictObject({
  /** The repository, unless there is a remote one, and restic's cache. */
  dir: z.string().min(1),
  remote: remoteRepositorySetting.optional(),
  password: z.string().min(1),
  /** The remote's credentials. */
  env: backupEnvSetting.default({}),
  caCertificate: z.string().optional(),
  time: backupTimeSetting.default(DEFAULT_BACKUP_TIME),
  timeZone: z.string(),
  policy: backupsPolicy,
  /** What deliveries need of the disk. */
  keepFree: documentsPolicy.shape.keepFree.prefault('256MiB'),
});
export type BackupSettings = z.output<typeof backupSettings>;
