import { BotError, type Bot } from 'grammy';
import type { Update } from 'grammy/types';
import { DeadlineError, withDeadline } from '../platform/deadline.ts';
import { pingPostgres, type Database } from '../platform/postgres/database.ts';
import type { Logger } from '../platform/service/logging.ts';
import { telegramFailure } from '../platform/telegram/api.ts';
import type { Translated } from '../platform/text/language.ts';
import { reply, type BotContext } from './context.ts';
import type { UpdateOutcome } from './metrics.ts';

export type HandleUpdate = (update: Update) => Promise<UpdateOutcome>;

/** For a Postgres that has stopped answering. The work may yet finish, and is safe to repeat. */
const UPDATE_DEADLINE_MS = 12_000;
const PING_DEADLINE_MS = 2_000;
const MAX_TRIES = 3;
const MAX_REMEMBERED = 1_000;

const APOLOGY: Translated<string> = {
  en: 'Something went wrong on our side. Please try again, and tell the office if it keeps happening.',
  ru: 'У нас что-то пошло не так. Попробуйте ещё раз, а если ошибка повторится, сообщите в офис.',
};

/**
 * Runs an update and decides whether Telegram should send it again. While it does, the user's later
 * updates wait, so only an outage may defer one without limit.
 */
export function updateHandler(bot: Bot<BotContext>, database: Database, log: Logger): HandleUpdate {
  const triesByUpdate = new Map<number, number>();

  async function judge(error: unknown, updateId: number): Promise<UpdateOutcome> {
    const kind = telegramFailure(error)?.kind;
    if (kind) return kind === 'blocked' || kind === 'refused' ? 'refused' : 'deferred';
    try {
      await withDeadline(pingPostgres(database), PING_DEADLINE_MS);
    } catch {
      return 'deferred';
    }
    // A bug, or a connection that broke just now. Only another try can tell them apart.
    const tries = (triesByUpdate.get(updateId) ?? 0) + 1;
    if (triesByUpdate.size >= MAX_REMEMBERED) triesByUpdate.clear();
    triesByUpdate.set(updateId, tries);
    return tries < MAX_TRIES ? 'deferred' : 'abandoned';
  }

  return async (update) => {
    try {
      await withDeadline(bot.handleUpdate(update), UPDATE_DEADLINE_MS);
      return 'handled';
    } catch (thrown) {
      if (thrown instanceof DeadlineError) return 'deferred';
      if (!(thrown instanceof BotError)) throw thrown;
      const { error, ctx } = thrown as BotError<BotContext>;
      const outcome = await judge(error, update.update_id);
      log.error({ error, outcome }, 'update failed');
      if (outcome === 'abandoned' && Object.hasOwn(ctx, 'account')) {
        await reply(ctx, { text: ctx.words(APOLOGY) }).catch(() => {});
      }
      return outcome;
    }
  };
}
