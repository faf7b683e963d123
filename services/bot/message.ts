import { FormattedString } from '@grammyjs/parse-mode';
import type { Api, InlineKeyboard } from 'grammy';
import type { Message, ReplyKeyboardMarkup, ReplyKeyboardRemove } from 'grammy/types';

/** Plain text with entities. There is no markup to escape, so a name can never become any. */
export interface BotMessage {
  text: FormattedString | string;
  keyboard?: InlineKeyboard;
  /** Under the input. A message with it can have no `keyboard`, and can never be edited. */
  replyKeyboard?: ReplyKeyboardMarkup | ReplyKeyboardRemove;
  /** Asks Telegram's apps not to forward or save it. */
  protect?: boolean;
}

export const NO_REPLY_KEYBOARD: ReplyKeyboardRemove = { remove_keyboard: true };

/** Somebody's text, exactly as typed. In any other entity Telegram makes a link of `scans.zip`. */
export function verbatim(text: string): FormattedString {
  return FormattedString.code(text);
}

function optionsOf({ text, keyboard }: BotMessage): Parameters<Api['editMessageText']>[3] {
  return {
    entities: typeof text === 'string' ? undefined : text.entities,
    reply_markup: keyboard,
    link_preview_options: { is_disabled: true },
  };
}

export function sendMessage(api: Api, chatId: number, message: BotMessage): Promise<Message> {
  return api.sendMessage(chatId, message.text.toString(), {
    ...optionsOf(message),
    reply_markup: message.replyKeyboard ?? message.keyboard,
    protect_content: message.protect,
  });
}

export async function editMessage(
  api: Api,
  chatId: number,
  messageId: number,
  message: BotMessage,
): Promise<void> {
  await api.editMessageText(chatId, messageId, message.text.toString(), optionsOf(message));
}
