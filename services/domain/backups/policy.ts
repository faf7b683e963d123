import { z } from 'zod';

/** `policies/backups.yaml` */
export const backupsPolicy = z.strictObject({
  version: z.literal(1),
  keepDaily: z.int().min(1).max(3_660),
  keepWeekly: z.int().min(0).max(520),
  keepMonthly: z.int().min(0).max(1_200),
});
export type BackupsPolicy = z.output<typeof backupsPolicy>;
