import type { Chat } from 'grammy/types';
import type { Bot } from '../telegram/bot.ts';
import { describeChat } from '../telegram/describe-chat.ts';
import { Refusal } from '../telegram/refusal.ts';
import type { Parameters } from './parameters.ts';

/** The chat that `chat_id` names, if the bot may write there. */
export function readRecipient({ state, writesFirst }: Bot, parameters: Parameters): Chat {
  if (parameters.text('chat_id') === '') throw Refusal.badRequest('chat_id is empty');
  const id = parameters.integer('chat_id');
  if (!id) throw Refusal.badRequest('chat not found');
  const known = state.data.chats.get(id);
  if (known?.blocked) throw Refusal.blocked();
  if (known) return describeChat(id, known.type);
  if (writesFirst) return describeChat(id, id > 0 ? 'private' : 'supergroup');
  if (id < 0) throw Refusal.badRequest('chat not found');
  throw new Refusal(403, "Forbidden: bot can't initiate conversation with a user");
}
