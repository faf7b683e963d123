import { z } from 'zod';
import { postgresSettings } from '../platform/postgres.ts';

export const migratorSettings = z.strictObject({
  /** As the database's owner. */
  postgres: postgresSettings,
  /** By role name, such as `talon_issuer`. */
  rolePasswords: z.record(z.string().regex(/^talon_[a-z]+$/), z.string().min(16)),
});
