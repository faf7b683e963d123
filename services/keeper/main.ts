import { createDocumentStore } from '../domain/store/encryption/encrypted-store.ts';
import { openBlobs } from '../domain/store/open-blobs.ts';
import { connectPostgres, pingPostgres } from '../platform/postgres/database.ts';
import { repeat, repeatAfterFirst } from '../platform/service/repeat.ts';
import { runService } from '../platform/service/run-service.ts';
import { backupMetricsChore } from './backup/metrics.ts';
import { backupChore } from './backup/run-backups.ts';
import { startCertificates } from './certificates/start-certificates.ts';
import { journalChores } from './journal/chores.ts';
import { mendingChores, unmendedMetricChore } from './mending/chores.ts';
import { startProbes } from './probes/start-probes.ts';
import { scanChore } from './scanner/scan-chore.ts';
import { keeperSettings } from './settings.ts';

await runService({
  name: 'keeper',
  schema: keeperSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start(context) {
    const { settings, log, registry, onStop } = context;
    const database = await connectPostgres(settings.postgres);
    onStop(() => database.end());

    onStop(await repeatAfterFirst(backupMetricsChore(registry, database), log));
    onStop(repeat(backupChore(database, settings, log), log));
    onStop(await repeatAfterFirst(unmendedMetricChore(registry, database), log));
    for (const chore of await mendingChores(database, settings, log)) onStop(repeat(chore, log));

    for (const chore of await journalChores(database, settings, context))
      onStop(repeat(chore, log));

    if (settings.scanner) {
      const store = createDocumentStore({ ...settings, blobs: await openBlobs(settings) });
      onStop(repeat(scanChore({ database, store, address: settings.scanner, registry }), log));
    }

    if (settings.certificates) startCertificates(settings.certificates, context);

    await startProbes(context);

    return () => pingPostgres(database);
  },
});
