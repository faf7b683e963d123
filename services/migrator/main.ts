import { requireDocumentKeys } from '../domain/documents/stored-keys.ts';
import { createLogger } from '../platform/logging.ts';
import { migrate, readMigrations } from '../platform/migrate.ts';
import { connectPostgres } from '../platform/postgres.ts';
import { parseSettings } from '../platform/settings.ts';
import { migratorSettings } from './settings.ts';

const log = createLogger('migrator');

try {
  const settings = parseSettings(migratorSettings, process.env.TALON_SETTINGS);
  const database = await connectPostgres(settings.postgres, { statementTimeoutMs: 30 * 60_000 });
  const applied = await migrate(database, await readMigrations(), settings.rolePasswords, (tx) =>
    requireDocumentKeys(tx, settings.documentKeyFingerprints),
  );
  await database.end();
  log.info({ applied }, 'the schema is current');
} catch (error) {
  log.fatal({ error }, 'cannot migrate');
  process.exit(1);
}
