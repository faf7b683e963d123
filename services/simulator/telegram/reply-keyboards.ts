import type { Chat, Message } from 'grammy/types';
import type { KnownChat, ReplyKeyboard, StateFile } from '../state-file.ts';
import type { Chats } from './chats.ts';

/** Each chat's reply keyboard. Even a one-time keyboard stays after use: the app only folds it. */
export class ReplyKeyboards {
  readonly #state: StateFile;
  readonly #chats: Chats;
  readonly #carriers = new WeakSet<Message>();

  constructor(state: StateFile, chats: Chats) {
    this.#state = state;
    this.#chats = chats;
  }

  of(chatId: number): KnownChat['keyboard'] {
    return this.#state.data.chats.get(chatId)?.keyboard;
  }

  /** Applies the keyboard that came with a message. Null removes the present one. */
  set(message: Message, markup: ReplyKeyboard | null): Promise<void> {
    this.#carriers.add(message);
    return this.#keep(message.chat, markup ? { messageId: message.message_id, markup } : undefined);
  }

  /** Whether the message was sent with a reply keyboard, or with its removal. */
  cameWith(message: Message): boolean {
    return this.#carriers.has(message);
  }

  /** A keyboard goes when the message that brought it is deleted. */
  async dropWith({ chat, message_id }: Message): Promise<void> {
    if (this.of(chat.id)?.messageId === message_id) await this.#keep(chat, undefined);
  }

  #keep({ id, type }: Chat, keyboard: KnownChat['keyboard']): Promise<void> {
    const { chats } = this.#state.data;
    chats.set(id, { type: type as KnownChat['type'], ...chats.get(id), keyboard });
    this.#chats.announce(id, { type: 'keyboard', keyboard });
    return this.#state.save();
  }
}
