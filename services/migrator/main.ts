import { requireDocumentKeys } from '../domain/store/upkeep/stored-keys.ts';
import { parseSettings } from '../platform/config/settings.ts';
import { connectPostgres } from '../platform/postgres/database.ts';
import { migrate, readMigrations } from '../platform/postgres/migrate.ts';
import { createLogger } from '../platform/service/logging.ts';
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
