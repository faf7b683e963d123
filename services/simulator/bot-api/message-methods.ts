import { isDeepStrictEqual } from 'node:util';
import type { Message } from 'grammy/types';
import type { Bot } from '../telegram/bot.ts';
import { Refusal } from '../telegram/refusal.ts';
import { unixTime } from '../telegram/unix-time.ts';
import { readText } from './formatted-text.ts';
import type { Method, Parameters } from './parameters.ts';
import { readRecipient } from './recipient.ts';
import { readReplyMarkup } from './reply-markup.ts';

const MAX_ANSWER_LENGTH = 200;
const CHAT_ACTION =
  /^(typing|choose_sticker|find_location|upload_(photo|document)|(record|upload)_(video|voice|video_note))$/;

function publish(bot: Bot, message: Message): Message {
  bot.pace?.take(message.chat.id);
  bot.chats.put(message);
  bot.previews.see(message);
  return message;
}

/** What every `send…` method shares. `content` is the text, or a file with its caption. */
export async function send(
  bot: Bot,
  parameters: Parameters,
  content: Partial<Message>,
): Promise<Message> {
  const { inline, reply } = readReplyMarkup(parameters, bot.network.publicUrl);
  const chat = readRecipient(bot, parameters);
  if (chat.type !== 'private' && reply?.keyboard.flat().some((button) => button.request_contact)) {
    throw Refusal.badRequest('phone number can be requested in private chats only');
  }
  const message = publish(bot, {
    message_id: bot.state.nextId(),
    from: bot.user,
    chat,
    date: unixTime(),
    ...content,
    reply_markup: inline,
    has_protected_content: parameters.flag('protect_content') || undefined,
  });
  if (reply !== undefined) await bot.keyboards.set(message, reply);
  return message;
}

function readMessage(bot: Bot, parameters: Parameters, purpose: string): Message {
  const chat = readRecipient(bot, parameters);
  const message = bot.chats.find(chat.id, parameters.integer('message_id') ?? 0);
  if (message === undefined) throw Refusal.badRequest(`message to ${purpose} not found`);
  return message;
}

/** An edit that names no keyboard removes the one that was there. */
function edit(bot: Bot, parameters: Parameters, content: Partial<Message>): Message {
  const { inline, reply } = readReplyMarkup(parameters, bot.network.publicUrl);
  const message = readMessage(bot, parameters, 'edit');
  if (message.from?.id !== bot.user.id || bot.keyboards.cameWith(message)) {
    throw Refusal.badRequest("message can't be edited");
  }
  if (reply !== undefined) throw Refusal.badRequest('inline keyboard expected');
  const edited = { ...message, ...content, reply_markup: inline };
  if (isDeepStrictEqual(edited, message)) {
    throw Refusal.badRequest(
      'message is not modified: specified new message content and reply markup are exactly ' +
        'the same as a current content and reply markup of the message',
    );
  }
  return publish(bot, { ...edited, edit_date: unixTime() });
}

export const messageMethods: Record<string, Method> = {
  sendMessage: (bot, parameters) =>
    send(bot, parameters, readText(parameters, 'message is too long')),
  editMessageText: (bot, parameters) =>
    edit(bot, parameters, readText(parameters, 'MESSAGE_TOO_LONG')),
  editMessageReplyMarkup: (bot, parameters) => edit(bot, parameters, {}),

  async deleteMessage(bot, parameters) {
    const message = readMessage(bot, parameters, 'delete');
    bot.chats.delete(message);
    await bot.keyboards.dropWith(message);
    return true;
  },

  answerCallbackQuery({ queries, chats }, parameters) {
    const text = parameters.text('text');
    if ([...text].length > MAX_ANSWER_LENGTH) throw Refusal.badRequest('MESSAGE_TOO_LONG');
    const answer = {
      text: text || undefined,
      show_alert: parameters.flag('show_alert') || undefined,
    };
    const { chatId } = queries.answer(parameters.text('callback_query_id'), answer);
    chats.announce(chatId, { type: 'answer', answer });
    return true;
  },

  sendChatAction(bot, parameters) {
    const action = parameters.text('action');
    if (!CHAT_ACTION.test(action)) throw Refusal.badRequest('wrong parameter action in request');
    bot.chats.announce(readRecipient(bot, parameters).id, { type: 'action', action });
    return true;
  },
};
