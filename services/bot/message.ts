import { FormattedString } from '@grammyjs/parse-mode';
import type { Api, InlineKeyboard } from 'grammy';
import type { Message } from 'grammy/types';

/** Plain text with entities. There is no markup to escape, so a name can never become any. */
export interface BotMessage {
  text: FormattedString | string;
  keyboard?: InlineKeyboard;
  /** Asks Telegram's apps not to forward or save it. */
  protect?: boolean;
}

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
