import type { Api } from 'grammy';
import { recordBlocked } from '../../domain/directory/remember-account.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { Logger } from '../../platform/service/logging.ts';
import { telegramFailure } from '../../platform/telegram/api.ts';
import type { Pacer } from '../../platform/telegram/pacer.ts';
import { editMessage, sendMessage, type BotMessage } from '../message.ts';
import type { Account, Reader, ReaderOf } from '../reader.ts';
import type { Carrier, NoticeHandlers } from './handler.ts';

/** Enough to use Telegram's rate over a slow line. */
export const MAX_IN_FLIGHT = 10;

export interface TelegramParts {
  database: Database;
  /** A client that does not retry: a notice waits in Postgres, not in memory. */
  api: Api;
  pacer: Pacer;
  readerOf: ReaderOf;
  log: Logger;
}

export function telegramCarrier(
  { database, api, pacer, readerOf, log }: TelegramParts,
  handlers: NoticeHandlers,
): Carrier<Reader<Account & { blocked: boolean }>, BotMessage> {
  return {
    channel: 'telegram',
    maxInFlight: MAX_IN_FLIGHT,
    handlers,
    readerOf: ({ accountId: id, telegramId, language, blocked }) =>
      telegramId === null ? undefined : readerOf({ id, telegramId, language, blocked }),
    async turn({ account: { telegramId, blocked } }, stopping) {
      if (blocked || (await pacer.turn(telegramId, stopping))) return undefined;
      return pacer.waitMs(telegramId);
    },
    async send({ account: { telegramId, blocked } }, { message, replaces }) {
      if (blocked) return 'blocked';
      try {
        if (replaces === undefined) await sendMessage(api, telegramId, message);
        else await editMessage(api, telegramId, replaces, message);
        return 'sent';
      } catch (error) {
        switch (telegramFailure(error)?.kind) {
          case 'blocked':
            await recordBlocked(database, telegramId);
            return 'blocked';
          case 'refused':
            log.error({ error }, 'Telegram refused a notice');
            return 'failed';
          default:
            throw error;
        }
      }
    },
    heed({ account }, error) {
      const failure = telegramFailure(error);
      if (failure?.kind !== 'throttled') return undefined;
      pacer.pause(account.telegramId, failure.retryAfterMs);
      return failure.retryAfterMs;
    },
  };
}
