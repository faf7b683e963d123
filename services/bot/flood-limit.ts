import type { MiddlewareFn } from 'grammy';
import type { Translated } from '../platform/text/language.ts';
import { acknowledgeTap, reply, type BotContext } from './context.ts';

const WINDOW_MS = 30_000;
/** Two a second for the whole window: more than a person taps. */
export const UPDATES_PER_WINDOW = 60;

const SLOW_DOWN: Translated<string> = {
  en: 'That is too many requests at once. Please wait half a minute and try again.',
  ru: 'Слишком много запросов подряд. Подождите полминуты и попробуйте снова.',
};

/** Drops an account's updates past the limit. It says so once: answers to a flood are one too. */
export function floodLimit(onDropped: () => void): MiddlewareFn<BotContext> {
  const counts = new Map<number, number>();
  let windowEndsAt = 0;
  return async (ctx, next) => {
    if (performance.now() >= windowEndsAt) {
      counts.clear();
      windowEndsAt = performance.now() + WINDOW_MS;
    }
    const count = (counts.get(ctx.account.id) ?? 0) + 1;
    counts.set(ctx.account.id, count);
    if (count <= UPDATES_PER_WINDOW) {
      await next();
      // A month's receipts come as a hundred photos at once. Ten of them count as one update.
      if (ctx.isUnanswered)
        counts.set(ctx.account.id, Math.max(0, (counts.get(ctx.account.id) ?? 0) - 0.9));
      return;
    }
    onDropped();
    if (count > UPDATES_PER_WINDOW + 1) return;
    if (ctx.callbackQuery) await acknowledgeTap(ctx);
    await reply(ctx, { text: ctx.words(SLOW_DOWN) });
  };
}
