// The keeper and the host tell each other things through these files, in the backups' volume.
import { z } from 'zod';

/** From the host's timer, which runs infra/host/report-updates.sh. Times are Unix seconds. */
export const UPDATES_REPORT = 'updates.json';
export const updatesReport = z.object({ rebootDueSeconds: z.int(), updatedSeconds: z.int() });
