import { sweepNoticeLinks } from '../domain/web-inbox/notice-links.ts';
import { sweepInboxSecrets } from '../domain/web-inbox/sessions.ts';
import { listen } from '../platform/http/server.ts';
import { connectPostgres, pingPostgres } from '../platform/postgres/database.ts';
import { repeat } from '../platform/service/repeat.ts';
import { DRAIN_MS, runService } from '../platform/service/run-service.ts';
import { createInboxApp } from './app.ts';
import { inboxSettings } from './settings.ts';

await runService({
  name: 'inbox',
  schema: inboxSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings, log, registry, onStop }) {
    const database = await connectPostgres(settings.postgres);
    onStop(() => database.end());
    const sweep = (): Promise<void> =>
      sweepInboxSecrets(database).then(() => sweepNoticeLinks(database));
    onStop(repeat({ name: 'sweep sessions', everyMs: 10 * 60_000, run: sweep }, log));

    const app = createInboxApp({ settings, database, registry, log });
    const server = await listen(app.callback(), settings.listen);
    onStop(() => server.close(DRAIN_MS));
    return () => pingPostgres(database);
  },
});
