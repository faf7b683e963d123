import type { Message } from 'grammy/types';
import { LRUCache } from 'lru-cache';
import type { Network } from './network.ts';

export interface Visit {
  url: string;
  /** Absent until the fetch ends; null if it got no answer. */
  status?: number | null;
}

const HEADERS = { 'user-agent': 'TelegramBot (like TwitterBot)' };
const TIMEOUT_MS = 10_000;
const MAX_REDIRECTS = 3;
const MAX_AT_ONCE = 4;
const MAX_WAITING = 1_000;

function linksOf({ text = '', entities = [], reply_markup }: Message): string[] {
  const inText = entities.flatMap((entity) => {
    if (entity.type === 'text_link') return entity.url;
    return entity.type === 'url' ? text.slice(entity.offset, entity.offset + entity.length) : [];
  });
  const buttons = reply_markup?.inline_keyboard.flat() ?? [];
  return [...inText, ...buttons.flatMap((button) => ('url' in button ? button.url : []))];
}

/** Fetches each link in a bot's message once, even if asked not to: no bot may rely on asking. */
export class PreviewRobot {
  readonly #network: Network;
  readonly #visits = new LRUCache<string, Visit>({ max: 2 * MAX_WAITING });
  readonly #waiting: Visit[] = [];
  #running = 0;

  constructor(network: Network) {
    this.#network = network;
  }

  see(message: Message): void {
    for (const url of linksOf(message)) {
      const parsed = URL.parse(url);
      if (parsed === null || !this.#network.reaches(parsed)) continue;
      if (this.#visits.has(url) || this.#waiting.length >= MAX_WAITING) continue;
      const visit = { url };
      this.#visits.set(url, visit);
      this.#waiting.push(visit);
      if (this.#running < MAX_AT_ONCE) void this.#work();
    }
  }

  /** The latest finished fetches, oldest first. */
  visits(): Visit[] {
    return [...this.#visits.values()].reverse().filter((visit) => visit.status !== undefined);
  }

  async #work(): Promise<void> {
    this.#running++;
    for (let visit; (visit = this.#waiting.shift());) {
      visit.status = await this.#fetch(new URL(visit.url)).catch(() => null);
    }
    this.#running--;
  }

  async #fetch(url: URL, redirects = 0): Promise<number> {
    const reply = await this.#network.send({ url, headers: HEADERS, timeoutMs: TIMEOUT_MS });
    const { location } = reply.headers;
    const moved = reply.status >= 300 && reply.status < 400 && location !== undefined;
    if (!moved || redirects === MAX_REDIRECTS) return reply.status;
    return this.#fetch(new URL(location, url), redirects + 1);
  }
}
