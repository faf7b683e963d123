import { LRUCache } from 'lru-cache';
import { Refusal } from './refusal.ts';

const PER_CHAT = { intervalMs: 1_000, burst: 5 };
const OVERALL = { intervalMs: 1_000 / 30, burst: 30 };

/** Telegram's rates. Each limit is one number: the time at which its whole burst is back. */
export class Pace {
  readonly #chatRestedAt = new LRUCache<number, number>({ max: 1_000 });
  #restedAt = 0;

  /** Counts one message, or refuses it without counting. */
  take(chatId: number, nowMs: number = performance.now()): void {
    const chat = Math.max(nowMs, this.#chatRestedAt.get(chatId) ?? 0) + PER_CHAT.intervalMs;
    const overall = Math.max(nowMs, this.#restedAt) + OVERALL.intervalMs;
    const earlyMs = Math.round(
      Math.max(
        chat - nowMs - PER_CHAT.intervalMs * PER_CHAT.burst,
        overall - nowMs - OVERALL.intervalMs * OVERALL.burst,
      ),
    );
    if (earlyMs > 0) throw Refusal.tooManyRequests(Math.ceil(earlyMs / 1000));
    this.#chatRestedAt.set(chatId, chat);
    this.#restedAt = overall;
  }
}
