import { Resolver } from 'node:dns/promises';
import { readWebhookRecord } from '../domain/webhook/webhook-record.ts';
import { trustedCas } from '../platform/http/served-certificate.ts';
import { openLazyPool } from '../platform/postgres/lazy-pool.ts';
import { repeatAfterFirst } from '../platform/service/repeat.ts';
import { runService } from '../platform/service/run-service.ts';
import { canaryChore } from './canary/canary-chore.ts';
import { watchdogSettings } from './settings.ts';
import { openSite } from './site.ts';
import { createAddressJudge } from './webhook/address-judge.ts';
import { webhookChore } from './webhook/webhook-chore.ts';

await runService({
  name: 'watchdog',
  schema: watchdogSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings, log, registry, onStop }) {
    const { publicUrl, front, certificateToUpload, canaryEveryMs } = settings;
    const pool = openLazyPool(settings.postgres);
    const ca = trustedCas(settings.caCertificate);
    const dns = new Resolver({ timeout: 1_500, tries: 2 });
    const chores = [
      webhookChore({
        settings,
        telegram: openSite(settings.telegram.apiRoot, { ca }),
        readRecord: () => pool.use(readWebhookRecord),
        judgeAddress: createAddressJudge(new URL(publicUrl).hostname, (hostname) =>
          dns.resolve4(hostname, { ttl: true }),
        ),
        registry,
        log,
      }),
      canaryChore({
        everyMs: canaryEveryMs,
        site: openSite(publicUrl, {
          via: front,
          ca: certificateToUpload ? [certificateToUpload] : ca,
        }),
        pool,
        registry,
        log,
      }),
    ];
    // The first scrape must find a verdict: a blank one would end a hijack's alert at each restart.
    for (const stop of await Promise.all(chores.map((chore) => repeatAfterFirst(chore, log)))) {
      onStop(stop);
    }
    // It does its job best when others fail, so nothing that they do makes it unready.
    return () => Promise.resolve();
  },
});
