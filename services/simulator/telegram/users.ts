import type { Chat, ChatMember, Message, Update, User } from 'grammy/types';
import { LRUCache } from 'lru-cache';
import type { KnownChat } from '../state-file.ts';
import type { Bot } from './bot.ts';
import type { CallbackAnswer } from './callback-queries.ts';
import { describeChat } from './describe-chat.ts';
import { findEntities } from './find-entities.ts';
import { Refusal } from './refusal.ts';
import { unixTime } from './unix-time.ts';
import type { Delivery } from './webhook.ts';

export interface Actor {
  id: number;
  language_code?: string;
  /** More fields of the `User`, such as `username`. */
  from?: object;
  /** A group. Without it, the user's own chat with the bot. */
  chat?: { id: number; type: KnownChat['type'] };
}

export interface Outcome extends Delivery {
  update_id: number;
  /** What the bot sent before the webhook answered. */
  messages: Message[];
  /** The tapped message, if the bot edited it before the webhook answered. */
  edited?: Message;
}

const MAX_KNOWN_CHATS = 100_000;

/** Turns what people do into updates. */
export class Users {
  readonly #bot: Bot;
  readonly #lastUpdates = new LRUCache<number, Update>({
    maxSize: 4_000_000,
    sizeCalculation: (update) => JSON.stringify(update).length,
  });

  constructor(bot: Bot) {
    this.#bot = bot;
  }

  async write(
    actor: Actor,
    fields: Partial<Pick<Message, 'text' | 'document' | 'photo' | 'contact' | 'forward_origin'>>,
  ): Promise<Outcome & { message_id: number }> {
    // Telegram shows a user who has blocked the bot no text field, only a way to unblock it.
    if (!actor.chat && this.#bot.state.data.chats.get(actor.id)?.blocked) {
      await this.setBlocked(actor, false);
    }
    const { from, chat } = await this.#meet(actor);
    const entities = findEntities(fields.text ?? '');
    const message_id = this.#bot.state.nextId();
    const own = { message_id, from, chat, date: unixTime() };
    const message = { ...own, ...(entities.length > 0 && { entities }), ...fields };
    this.#bot.chats.put({ ...message, ...own });
    return { ...(await this.#send(from, chat, { message })), message_id };
  }

  async tap(
    actor: Actor,
    messageId: number,
    data: string | undefined,
  ): Promise<Outcome & { answer: CallbackAnswer | null }> {
    const { from, chat } = await this.#meet(actor);
    const { chats, queries, state } = this.#bot;
    // A date of 0 is how Telegram marks a message that is gone.
    const message = chats.find(chat.id, messageId) ?? { message_id: messageId, chat, date: 0 };
    const id = String(state.nextId());
    const query = queries.open(id, chat.id);
    const callback_query = { id, from, message, chat_instance: String(chat.id), data };
    const outcome = await this.#send(from, chat, { callback_query }, messageId);
    return { ...outcome, answer: query.answer ?? null };
  }

  async setBlocked(actor: Actor, blocked: boolean): Promise<Outcome> {
    const { from, chat } = await this.#meet(actor);
    await this.#remember(actor.id, { type: 'private', blocked });
    const { user } = this.#bot;
    const member: ChatMember = { user, status: 'member' };
    const kicked: ChatMember = { user, status: 'kicked', until_date: 0 };
    const [old_chat_member, new_chat_member] = blocked ? [member, kicked] : [kicked, member];
    return this.#send(from, chat, {
      my_chat_member: { chat, from, date: unixTime(), old_chat_member, new_chat_member },
    });
  }

  async redeliver(
    userId: number,
    times: number,
  ): Promise<Delivery & { statuses: Delivery['status'][] }> {
    const update = this.#lastUpdates.get(userId);
    if (update === undefined) throw new Refusal(404, 'Not Found: this user has sent no update');
    const deliveries = await Promise.all(
      Array.from({ length: times }, () => this.#bot.webhook.deliver(userId, update)),
    );
    const worst = deliveries.find(({ queued }) => queued) ?? deliveries[0]!;
    return { ...worst, statuses: deliveries.map(({ status }) => status) };
  }

  async #meet(actor: Actor): Promise<{ from: User; chat: Chat }> {
    const { id, chat: group } = actor;
    const { chats } = this.#bot.state.data;
    const language = actor.language_code ?? chats.get(id)?.language;
    // Writing in a group does not start the bot.
    if (group) await this.#remember(group.id, { type: group.type });
    else await this.#remember(id, { type: 'private', language });
    return {
      from: { id, is_bot: false, first_name: `User ${id}`, language_code: language, ...actor.from },
      chat: { ...describeChat(group?.id ?? id, group?.type ?? 'private'), ...group } as Chat,
    };
  }

  async #remember(chatId: number, facts: KnownChat): Promise<void> {
    const { state } = this.#bot;
    const { chats } = state.data;
    const known = chats.get(chatId);
    const next = { ...known, ...facts };
    if (known && known.language === next.language && known.blocked === next.blocked) return;
    chats.set(chatId, next);
    if (chats.size > MAX_KNOWN_CHATS) chats.delete(chats.keys().next().value!);
    await state.save();
  }

  async #send(from: User, chat: Chat, content: object, tappedId?: number): Promise<Outcome> {
    const { chats, state, webhook, user } = this.#bot;
    const update = { update_id: state.nextId(), ...content };
    this.#lastUpdates.set(from.id, update);
    const sent = new Map<number, Message>();
    let edited: Message | undefined;
    const stopWatching = chats.watch(chat.id, (event) => {
      if (event.type !== 'message' || event.message.from?.id !== user.id) return;
      const { message_id: id, edit_date: editedAt } = event.message;
      if (editedAt === undefined || sent.has(id)) sent.set(id, event.message);
      else if (id === tappedId) edited = event.message;
    });
    const delivery = await webhook.deliver(from.id, update).finally(stopWatching);
    return { ...delivery, update_id: update.update_id, messages: [...sent.values()], edited };
  }
}
