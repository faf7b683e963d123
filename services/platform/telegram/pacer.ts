import { setTimeout as sleep } from 'node:timers/promises';
import type { Transformer } from 'grammy';
import type { ApiResponse } from 'grammy/types';

/** Twenty a second, of the thirty that Telegram allows: the rest is room for replies. */
const OVERALL_GAP_MS = 50;
const CHAT_GAP_MS = 1_050;
/** A 429 does not say whose limit was passed, so other chats pause too, but only this long. */
const MAX_OVERALL_PAUSE_MS = 5_000;
const MAX_TURN_WAIT_MS = 6_000;
const SWEEP_AT_CHATS = 1_000;

/** Replies never wait. They take their share of Telegram's rates, and notices get what is left. */
export interface Pacer {
  /** Install on the client that replies. */
  watchReplies: Transformer;
  /** Waits for room to write to a chat. False if none comes soon, or `stopping` fired. */
  turn(chatId: number, stopping: AbortSignal): Promise<boolean>;
  /** How long from now until there is room, at the least. */
  waitMs(chatId: number): number;
  /** Telegram answered 429. */
  pause(chatId: number, ms: number): void;
  /** Pauses if the answer is a 429, and passes it on. */
  heed<Answer extends ApiResponse<unknown>>(chatId: number, answer: Answer): Answer;
}

export function createPacer({ paced }: { paced: boolean }): Pacer {
  const chatFreeAt = new Map<number, number>();
  let overallFreeAt = 0;

  function holdChat(chatId: number, ms: number): void {
    const now = performance.now();
    if (chatFreeAt.size >= SWEEP_AT_CHATS) {
      for (const [chat, freeAt] of chatFreeAt) if (freeAt <= now) chatFreeAt.delete(chat);
    }
    chatFreeAt.set(chatId, Math.max(chatFreeAt.get(chatId) ?? 0, now + ms));
  }

  function spend(chatId: number): void {
    if (!paced) return;
    const now = performance.now();
    holdChat(chatId, CHAT_GAP_MS);
    // Telegram counts by the second, so a rush of replies leaves no longer debt than that.
    if (overallFreeAt < now + 1_000) overallFreeAt = Math.max(overallFreeAt, now) + OVERALL_GAP_MS;
  }

  function pause(chatId: number, ms: number): void {
    holdChat(chatId, ms);
    overallFreeAt = Math.max(overallFreeAt, performance.now() + Math.min(ms, MAX_OVERALL_PAUSE_MS));
  }

  function heed<Answer extends ApiResponse<unknown>>(chatId: number, answer: Answer): Answer {
    const seconds = answer.ok ? undefined : answer.parameters?.retry_after;
    if (seconds !== undefined) pause(chatId, seconds * 1000);
    return answer;
  }

  function waitMs(chatId: number): number {
    const freeAt = Math.max(overallFreeAt, chatFreeAt.get(chatId) ?? 0);
    return Math.max(0, Math.ceil(freeAt - performance.now()));
  }

  return {
    waitMs,
    pause,
    heed,
    async watchReplies(call, method, payload, signal) {
      const chatId = (payload as { chat_id?: unknown } | undefined)?.chat_id;
      if (typeof chatId !== 'number') return call(method, payload, signal);
      spend(chatId);
      return heed(chatId, await call(method, payload, signal));
    },
    async turn(chatId, stopping) {
      const deadline = performance.now() + MAX_TURN_WAIT_MS;
      while (!stopping.aborted) {
        const ms = waitMs(chatId);
        if (ms === 0) {
          spend(chatId);
          return true;
        }
        if (performance.now() + ms > deadline) break;
        await sleep(Math.min(ms, 250));
      }
      return false;
    },
  };
}
