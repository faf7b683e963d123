import { GrammyError, InputFile, type Api } from 'grammy';
import {
  isWebhookStale,
  setWantedWebhook,
  type WebhookOutcome,
  type WebhookTarget,
} from '../../domain/webhook/set-wanted-webhook.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { hashSecret } from '../../platform/secrets.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { telegramFailure } from '../../platform/telegram/api.ts';
import { ALLOWED_UPDATES, WEBHOOK_PATH } from '../../platform/telegram/webhook.ts';
import type { BotSettings } from '../settings.ts';
import { findHttpsFault } from './https-fault.ts';

const MAX_ANSWER_LENGTH = 300;

export interface RegistrationParts {
  settings: BotSettings;
  database: Database;
  api: Api;
  log: Logger;
}

function outcomeOf(error: unknown): WebhookOutcome {
  const meaning = telegramFailure(error);
  if (!meaning) throw error;
  if (!(error instanceof GrammyError)) {
    return { kind: 'postponed', failure: 'Telegram does not answer.' };
  }
  return {
    kind: 'refused',
    failure: `Telegram answered ${error.error_code}: ${error.description.slice(0, MAX_ANSWER_LENGTH)}`,
    ...(meaning.kind === 'throttled' && { retryAfterMs: meaning.retryAfterMs }),
  };
}

/**
 * Sets the webhook while it is wanted, and at no other time. A start that set it would take it
 * back from whoever has stolen the token, and so hide the theft.
 */
export function webhookChore({ settings, database, api, log }: RegistrationParts): Chore {
  const { botToken, webhookSecret, certificateToUpload: pem } = settings.telegram;
  const url = settings.publicUrl + WEBHOOK_PATH;
  const target: WebhookTarget = {
    url,
    allowedUpdates: ALLOWED_UPDATES,
    hasCertificate: pem !== undefined,
    settingsHash: hashSecret(JSON.stringify([url, ALLOWED_UPDATES, botToken, webhookSecret, pem])),
  };

  async function trySetting(): Promise<WebhookOutcome> {
    const failure = await findHttpsFault(settings);
    if (failure) return { kind: 'postponed', failure };
    const options = {
      secret_token: webhookSecret,
      allowed_updates: ALLOWED_UPDATES,
      ...(pem && { certificate: new InputFile(Buffer.from(pem), 'certificate.pem') }),
    };
    return api.setWebhook(url, options).then(() => ({ kind: 'set' }), outcomeOf);
  }

  let compared = false;
  return {
    name: 'set the webhook',
    everyMs: 1_000,
    async run() {
      if (!compared && (await isWebhookStale(database, target))) {
        log.warn(
          'the domain, bot token, webhook secret, certificate or kinds of update have changed ' +
            'since the webhook was set: run `talon webhook set`',
        );
      }
      compared = true;
      const outcome = await setWantedWebhook(database, target, trySetting);
      if (outcome?.kind === 'set') log.info('set the webhook');
      else if (outcome) log.warn({ failure: outcome.failure }, 'the webhook is not set yet');
    },
  };
}
