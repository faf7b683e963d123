import { connectPostgres, pingPostgres } from '../platform/postgres.ts';
import { runService } from '../platform/service.ts';
import { startCertificates } from './certificates/start-certificates.ts';
import { keeperSettings } from './settings.ts';

await runService({
  name: 'keeper',
  schema: keeperSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start(context) {
    const { settings, onStop } = context;
    const database = await connectPostgres(settings.postgres);
    onStop(() => database.end());

    if (settings.certificates) startCertificates(settings.certificates, context);

    return () => pingPostgres(database);
  },
});
