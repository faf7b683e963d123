import { EventEmitter } from 'node:events';
import type { Message } from 'grammy/types';
import { LRUCache } from 'lru-cache';
import type { KnownChat } from '../state-file.ts';
import type { CallbackAnswer } from './callback-queries.ts';

export type ChatEvent =
  | { type: 'history'; messages: Message[] }
  | { type: 'message'; message: Message }
  | { type: 'deleted'; messageId: number }
  | { type: 'keyboard'; keyboard: KnownChat['keyboard'] }
  | { type: 'answer'; answer: CallbackAnswer }
  | { type: 'action'; action: string };

const MAX_CHAT_LENGTH = 1_000;
const MAX_TOTAL_JSON_LENGTH = 16_000_000;

/** One bot's messages, in memory. Past the limits, those written longest ago are forgotten. */
export class Chats {
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #byChat = new Map<number, Map<number, Message>>();
  readonly #all = new LRUCache<number, Message>({
    maxSize: MAX_TOTAL_JSON_LENGTH,
    sizeCalculation: (message) => JSON.stringify(message).length,
    noDisposeOnSet: true,
    dispose: ({ chat }, messageId) => {
      const messages = this.#byChat.get(chat.id);
      messages?.delete(messageId);
      if (messages?.size === 0) this.#byChat.delete(chat.id);
    },
  });

  /** Adds a message, or replaces the one with its id. */
  put(message: Message): void {
    const { chat, message_id } = message;
    this.#all.set(message_id, message);
    const messages = this.#byChat.get(chat.id) ?? new Map<number, Message>();
    this.#byChat.set(chat.id, messages.set(message_id, message));
    if (messages.size > MAX_CHAT_LENGTH) this.#all.delete(messages.keys().next().value!);
    this.announce(chat.id, { type: 'message', message });
  }

  delete({ chat, message_id }: Message): void {
    this.#all.delete(message_id);
    this.announce(chat.id, { type: 'deleted', messageId: message_id });
  }

  find(chatId: number, messageId: number): Message | undefined {
    return this.#byChat.get(chatId)?.get(messageId);
  }

  messagesOf(chatId: number): Message[] {
    return [...(this.#byChat.get(chatId)?.values() ?? [])];
  }

  everyMessage(): Message[] {
    return [...this.#all.values()].sort((a, b) => a.message_id - b.message_id);
  }

  announce(chatId: number, event: ChatEvent): void {
    this.#events.emit(String(chatId), event);
  }

  /** Returns the function that ends the watch. */
  watch(chatId: number, listener: (event: ChatEvent) => void): () => void {
    this.#events.on(String(chatId), listener);
    return () => this.#events.off(String(chatId), listener);
  }
}
