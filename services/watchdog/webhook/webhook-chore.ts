import { isDeepStrictEqual } from 'node:util';
import type { Registry } from 'prom-client';
import type { WebhookRecord } from '../../domain/webhook/webhook-record.ts';
import { WEBHOOK_STATES } from '../../domain/webhook/webhook-state.ts';
import { gaugesIn } from '../../platform/service/gauges.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { ALLOWED_UPDATES, WEBHOOK_PATH } from '../../platform/telegram/webhook.ts';
import type { WatchdogSettings } from '../settings.ts';
import type { Site } from '../site.ts';
import type { AddressJudge } from './address-judge.ts';
import { askTelegram } from './ask-telegram.ts';
import { judgeWebhook, type Verdict } from './judge-webhook.ts';

interface Parts {
  settings: WatchdogSettings;
  telegram: Site;
  readRecord: () => Promise<WebhookRecord>;
  judgeAddress: AddressJudge;
  registry: Registry;
  log: Logger;
}

/** It only ever looks. Setting the webhook back would hide the theft of the token. */
export function webhookChore(parts: Parts): Chore {
  const { settings, telegram, readRecord, judgeAddress, registry, log } = parts;
  const gauge = gaugesIn(registry);
  const states = gauge('talon_webhook_state', '1 for what the last check found.', 'state');
  const foreign = gauge(
    'talon_webhook_foreign_info',
    'While hijacked: where the webhook leads, and what differs.',
    'host',
    'difference',
  );
  const doubted = gauge(
    'talon_webhook_address_doubted',
    "1 while Telegram's address for the domain is unknown, but may be a new record.",
  );
  const pending = gauge('talon_webhook_pending_updates', 'Updates that wait at Telegram.');
  const lastError = gauge(
    'talon_webhook_last_error_timestamp_seconds',
    'When Telegram last failed to deliver an update, or 0.',
  );
  const lastCheck = gauge(
    'talon_watchdog_last_check_timestamp_seconds',
    'When the last check of the webhook ended, whatever it found.',
  );

  const expected = {
    url: settings.publicUrl + WEBHOOK_PATH,
    hasCertificate: settings.certificateToUpload !== undefined,
    allowedUpdates: ALLOWED_UPDATES,
  };
  let record: WebhookRecord | undefined;
  let lastLogged: Verdict | undefined;

  async function check(stopping: AbortSignal): Promise<Verdict> {
    const info = await askTelegram(telegram, settings.telegram, stopping);
    if (info === 'token_refused') return { state: info };
    pending.set(info.pending_update_count);
    lastError.set(info.last_error_date ?? 0);
    const address = info.url === expected.url && info.ip_address;
    const judged = address && (await judgeAddress(address));
    doubted.set(Number(judged === 'doubted'));
    return judgeWebhook({ info, expected, record, isAddressForeign: judged === 'foreign' });
  }

  return {
    name: 'check the webhook',
    everyMs: settings.webhookEveryMs,
    async run(stopping) {
      // Read first: a record newer than Telegram's answer would make the first setting look undone.
      // A hijack must show while Postgres is down too, so then the last record serves.
      record = await readRecord().catch(() => record);
      let error: unknown;
      const verdict = await check(stopping).catch((thrown: unknown): Verdict => {
        error = thrown;
        return { state: 'unreachable' };
      });
      if (stopping.aborted) return;

      for (const state of WEBHOOK_STATES) states.set({ state }, Number(state === verdict.state));
      foreign.reset();
      if (verdict.state === 'hijacked') {
        foreign.set({ host: verdict.host, difference: verdict.difference }, 1);
      }
      lastCheck.setToCurrentTime();
      if (isDeepStrictEqual(verdict, lastLogged)) return;
      lastLogged = verdict;
      log[verdict.state === 'ok' ? 'info' : 'warn']({ ...verdict, error }, 'checked the webhook');
    },
  };
}
