// The keeper and the host tell each other things through these files, in the backups' volume.
// Times are Unix seconds.
import { z } from 'zod';

/** From the host's timer, which runs infra/host/report-updates.sh. */
export const UPDATES_REPORT = 'updates.json';
export const updatesReport = z.object({ rebootDueSeconds: z.int(), updatedSeconds: z.int() });

/** From the keeper, so that the host can tell of the backups when nothing else runs. */
export const BACKUP_NOTE = 'last-backup.json';
export const backupNote = z.object({
  succeededSeconds: z.int().nullable(),
  failedSeconds: z.int().nullable(),
});
export type BackupNote = z.output<typeof backupNote>;
