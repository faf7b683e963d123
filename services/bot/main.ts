import { Api } from 'grammy';
import { openBlobs } from '../domain/store/open-blobs.ts';
import { listen } from '../platform/http/server.ts';
import { connectPostgres, pingPostgres } from '../platform/postgres/database.ts';
import { repeat } from '../platform/service/repeat.ts';
import { DRAIN_MS, runService } from '../platform/service/run-service.ts';
import { createWakeUp } from '../platform/service/wake-up.ts';
import { botApiOptions, ignoreHarmlessRefusals } from '../platform/telegram/api.ts';
import { createPacer } from '../platform/telegram/pacer.ts';
import { createBot } from './create-bot.ts';
import { updateHandler } from './handle-update.ts';
import { commandMenuChore } from './help/command-menu.ts';
import { backlogChore, pruneChore } from './housekeeping.ts';
import { fetchChore } from './incoming/fetch-chore.ts';
import { reviewChore } from './links/notices.ts';
import { mailServerChore, measureMailFault, openMailer } from './mail/mail-server.ts';
import { mediaChores } from './media/chores.ts';
import { createMediaParts } from './media/parts.ts';
import { createMetrics } from './metrics.ts';
import { noticeChannels } from './notices/channels.ts';
import { noticeChore } from './notices/dispatcher.ts';
import { createReaders } from './reader.ts';
import { webhookChore } from './registration/webhook-chore.ts';
import { chaseChore, chasingOf } from './reminders/chasing.ts';
import { botSettings } from './settings.ts';
import { lazySender, subscriptionChore } from './subscriptions/chore.ts';
import { createWebhook } from './webhook.ts';

await runService({
  name: 'bot',
  schema: botSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings, log, registry, onStop }) {
    const { botToken, apiRoot, webhookSecret } = settings.telegram;
    const database = await connectPostgres(settings.postgres);
    onStop(() => database.end());
    // A burst of notices would otherwise take every connection, and make a tap wait behind it.
    const forNotices = await connectPostgres({ ...settings.postgres, poolSize: 2 });
    onStop(() => forNotices.end());

    const metrics = createMetrics(registry);
    const readerOf = createReaders(settings.office);
    const pacer = createPacer(settings);
    const blobs = await openBlobs(settings);
    const media = await createMediaParts({
      settings,
      database,
      blobs,
      pacer,
      readerOf,
      registry,
      log,
    });
    onStop(() => media.jobs?.close());
    const mailer = await openMailer(settings);
    onStop(() => mailer?.close());
    measureMailFault(mailer, registry);
    const parts = { settings, database, readerOf, media, metrics, registry, log };

    const handleUpdate = updateHandler(createBot(parts, pacer), database, log);
    const afterUpdate = createWakeUp();
    const webhook = createWebhook({
      ...parts,
      secret: webhookSecret,
      handleUpdate: (update) => handleUpdate(update).finally(afterUpdate.signal),
    });
    const server = await listen(webhook.callback(), settings.listen);

    const api = new Api(botToken, botApiOptions(apiRoot));
    api.config.use(ignoreHarmlessRefusals);
    const stopChores = [
      noticeChore(database, noticeChannels({ ...parts, database: forNotices, api, pacer, mailer })),
      ...(mailer ? [mailServerChore(mailer)] : []),
      reviewChore(database),
      subscriptionChore(database, lazySender(settings, database, metrics)),
      ...mediaChores(media),
      fetchChore(media, settings, afterUpdate, log),
      webhookChore({ ...parts, api }),
      commandMenuChore(api, media.policy.who !== 'nobody'),
      chaseChore(chasingOf(settings, database)),
      backlogChore(database, metrics),
      pruneChore(database, settings.policies.invitations),
    ].map((chore) => repeat(chore, log));
    onStop(() => Promise.all([server.close(DRAIN_MS), ...stopChores.map((stop) => stop())]));

    return () => pingPostgres(database);
  },
});
