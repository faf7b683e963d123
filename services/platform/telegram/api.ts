import { autoRetry } from '@grammyjs/auto-retry';
import { GrammyError, HttpError, type ApiClientOptions, type Transformer } from 'grammy';

const CALL_TIMEOUT_SECONDS = 5;
const HARMLESS = /message is not modified|query is too old/i;

export function botApiOptions(apiRoot: string): ApiClientOptions {
  return { apiRoot: apiRoot.replace(/\/+$/, ''), timeoutSeconds: CALL_TIMEOUT_SECONDS };
}

/** Two of Telegram's refusals mean only that there was nothing left to do. */
export const ignoreHarmlessRefusals: Transformer = async (call, method, payload, signal) => {
  const answer = await call(method, payload, signal);
  return !answer.ok && HARMLESS.test(answer.description)
    ? { ok: true, result: true as never }
    : answer;
};

/** Sits out a short 429. After any other failure the message may have arrived: the caller decides. */
export function retryShortWaits(): Transformer {
  return autoRetry({
    maxRetryAttempts: 2,
    maxDelaySeconds: 3,
    rethrowHttpErrors: true,
    rethrowInternalServerErrors: true,
  });
}

export type TelegramFailure =
  /** The user blocked the bot, was deactivated or never started it. */
  | { kind: 'blocked' }
  /** The same call would be refused again. */
  | { kind: 'refused' }
  | { kind: 'throttled'; retryAfterMs: number }
  | { kind: 'unavailable' };

/** What a failed call means, or undefined for an error that is not Telegram's. */
export function telegramFailure(error: unknown): TelegramFailure | undefined {
  if (error instanceof HttpError) return { kind: 'unavailable' };
  if (!(error instanceof GrammyError)) return undefined;
  switch (error.error_code) {
    case 400:
      return { kind: 'refused' };
    case 403:
      return { kind: 'blocked' };
    case 429:
      return { kind: 'throttled', retryAfterMs: (error.parameters.retry_after ?? 1) * 1000 };
    default:
      // A wrong bot token (401, 404) belongs here too: once it is mended, the call will work.
      return { kind: 'unavailable' };
  }
}
