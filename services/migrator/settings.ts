import { z } from 'zod';
import { postgresSettings } from '../platform/postgres/database.ts';

export const migratorSettings = z.strictObject({
  /** As the database's owner. */
  postgres: postgresSettings,
  /** By role name, such as `talon_issuer`. */
  rolePasswords: z.record(z.string().regex(/^talon_[a-z]+$/), z.string().min(16)),
  /** Of the current key and the retired ones. The migrator never has the keys themselves. */
  documentKeyFingerprints: z.array(z.string().regex(/^[0-9a-f]{16}$/)).min(1),
});
