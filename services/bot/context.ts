import type { Context } from 'grammy';
import type { Message } from 'grammy/types';
import { telegramFailure } from '../platform/telegram/api.ts';
import { editMessage, sendMessage, type BotMessage } from './message.ts';
import type { Reader } from './reader.ts';

/** What every feature gets: an update from a private chat, and the account behind it. */
export type BotContext = Context &
  Reader & {
    /** Set for an update that was taken without a reply, as each photo of an album is. */
    isUnanswered?: boolean;
  };

export function reply(ctx: BotContext, message: BotMessage): Promise<Message> {
  return sendMessage(ctx.api, ctx.account.telegramId, message);
}

/** Rewrites the message whose button was tapped, or sends a new one if that can't be done. */
export async function replaceTapped(ctx: BotContext, message: BotMessage): Promise<void> {
  try {
    if (ctx.msgId) return await editMessage(ctx.api, ctx.account.telegramId, ctx.msgId, message);
  } catch (error) {
    if (telegramFailure(error)?.kind !== 'refused') throw error;
  }
  await reply(ctx, message);
}

/** Stops the button's spinner. Never fails: that is not worth having the whole update again. */
export async function acknowledgeTap(ctx: Context, text?: string): Promise<void> {
  await ctx.answerCallbackQuery({ text }).catch(() => {});
}
