import type { WebhookState } from '../../domain/webhook/webhook-state.ts';
import { MAIL_FAULTS, type MailFault } from '../../platform/mail/mail-faults.ts';
import { counted } from '../../platform/terminal/readable.ts';
import {
  logAdvice,
  noWordFrom,
  span,
  unknown,
  well,
  wrong,
  type Finding,
  type Readings,
} from './finding.ts';

const STALE_CHECK_SECONDS = 120;
const FRESH_ERROR_SECONDS = 180;

const WEBHOOK_FAULTS: Record<Exclude<WebhookState, 'ok' | 'hijacked'>, string> = {
  unset: 'It is not set yet. See why with: talon webhook show',
  removed: 'It was removed, so the bot hears nothing. Run: talon webhook set',
  token_refused: "Telegram refuses the bot's token. Run: talon rotate bot-token",
  unreachable: 'Telegram does not answer this server, so the bot cannot write to anyone.',
};

export function services({ all, value }: Readings): Finding {
  const targets = all('up');
  if (targets.length === 0) return unknown('Prometheus has only just started.');
  const down = targets.filter((up) => up.value === 0).map(({ labels }) => labels.instance!);
  if (value('talon_nginx_up') === 0) down.push('nginx');
  return down.length === 0
    ? well(`All ${targets.length} answer.`)
    : wrong(`No answer from ${down.sort().join(', ')}. ${logAdvice(down[0]!)}`);
}

export function webhook({ all, value, nowSeconds }: Readings): Finding {
  const state = all('talon_webhook_state').find((sample) => sample.value === 1)?.labels.state;
  const ageSeconds = nowSeconds - value('talon_watchdog_last_check_timestamp_seconds');
  if (state === undefined || ageSeconds > STALE_CHECK_SECONDS) return noWordFrom('watchdog');
  if (state === 'hijacked') {
    const { host, difference } = all('talon_webhook_foreign_info')[0]?.labels ?? {};
    return wrong(
      difference === 'outdated'
        ? `The settings have changed since it was set to ${host}. Run: talon webhook set`
        : `Hijacked: it leads to ${host} (what differs: ${difference}). ` +
            "Revoke the bot's token in @BotFather, then run: talon rotate bot-token",
    );
  }
  if (state !== 'ok') return wrong(WEBHOOK_FAULTS[state as keyof typeof WEBHOOK_FAULTS]);
  const pending = value('talon_webhook_pending_updates');
  const errorAgeSeconds = nowSeconds - value('talon_webhook_last_error_timestamp_seconds');
  return pending > 0 && errorAgeSeconds < FRESH_ERROR_SECONDS
    ? wrong(
        `Telegram holds ${counted(pending, 'update')}, and failed to deliver ` +
          `${span(errorAgeSeconds)} ago. ${logAdvice('bot')}`,
      )
    : well(`It leads here. Telegram holds ${counted(pending, 'update')}.`);
}

export function canary({ value }: Readings): Finding {
  const ok = value('talon_canary_ok');
  if (Number.isNaN(ok)) return noWordFrom('watchdog');
  return ok
    ? well('A test link downloaded whole, and refused a second claim.')
    : wrong(`A test link failed, so clients' links may fail too. ${logAdvice('watchdog')}`);
}

export function mail({ all }: Readings): Finding {
  const faults = all('talon_mail_fault');
  if (faults.length === 0) return noWordFrom('bot');
  const fault = faults.find((sample) => sample.value === 1)?.labels.fault as MailFault | undefined;
  return fault ? wrong(MAIL_FAULTS[fault]) : well('The mail server takes the login.');
}
