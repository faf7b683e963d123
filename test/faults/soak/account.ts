import { setTimeout as sleep } from 'node:timers/promises';
import { call } from '../../support/api.ts';
import type { Chat } from '../../support/chat.ts';
import { buttonsOf } from '../../support/deliveries.ts';
import type { Stack } from '../../support/stack.ts';

const LOOK_EVERY_MS = 250;

/** A Telegram user, who remembers the bot's messages for longer than the simulator does. */
export class Account {
  readonly chat: Chat;
  readonly #messagesUrl: string;
  readonly #texts = new Map<number, string>();
  readonly #links = new Map<string, { messageId: number; url: string }>();
  #readUpTo = 0;
  #looking?: Promise<void>;

  constructor(stack: Stack, telegramId: number) {
    this.chat = stack.chat(telegramId);
    this.#messagesUrl = `${stack.simulatorUrl}/users/${telegramId}/messages`;
  }

  /** The URL in the latest message that brought a link to a document or a bundle. */
  linkTo(key: string) {
    return this.#links.get(`new:${key}`)?.url;
  }

  /** Whether Telegram keeps the tap, to deliver it later. */
  async tap(data: string): Promise<boolean> {
    const { messages, queued } = await this.chat.tap(1, data);
    this.#note(messages);
    return queued;
  }

  /** Waits a little and reads what is new. All who wait share one request. */
  look() {
    return (this.#looking ??= sleep(LOOK_EVERY_MS)
      .then(() => this.#read(this.#readUpTo))
      .finally(() => (this.#looking = undefined)));
  }

  /** Reads the whole chat again, for its edits, and sums up the notices in it. */
  async notices() {
    await this.#read(0);
    const texts = [...this.#texts.values()];
    const announcedIn = (text: string) =>
      text.startsWith('New document') ? 1 : Number(/^(\d+) new documents/.exec(text)?.[1] ?? 0);
    return {
      announced: texts.reduce((sum, text) => sum + announcedIn(text), 0),
      used: texts
        .filter((text) => /The server sent the whole (file|archive)|The link was used/.test(text))
        .map((text) => /act-[\w-]+\.(pdf|zip)/.exec(text)[0]),
    };
  }

  async #read(after: number) {
    const { body } = await call(`${this.#messagesUrl}?after=${after}`);
    this.#note(body);
    this.#readUpTo = Math.max(this.#readUpTo, body.at(-1)?.message_id ?? 0);
  }

  #note(messages: any[]) {
    for (const message of messages) {
      const messageId = message.message_id;
      this.#texts.set(messageId, message.text);
      const [download, newLink] = buttonsOf(message);
      if (download?.url && messageId > (this.#links.get(newLink.callback_data)?.messageId ?? 0)) {
        this.#links.set(newLink.callback_data, { messageId, url: download.url });
      }
    }
  }
}
