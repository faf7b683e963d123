import { LRUCache } from 'lru-cache';
import { Refusal } from './refusal.ts';

export interface CallbackAnswer {
  text?: string;
  show_alert?: boolean;
}

export interface OpenQuery {
  chatId: number;
  answer?: CallbackAnswer;
}

/** Telegram does not publish this figure; bots see the refusal after 10 to 15 s. */
const ANSWER_WITHIN_MS = 15_000;

/** Taps that the bot may still answer, once each. */
export class CallbackQueries {
  readonly #open = new LRUCache<string, OpenQuery>({ max: 20_000, ttl: ANSWER_WITHIN_MS });

  open(id: string, chatId: number): OpenQuery {
    const query = { chatId };
    this.#open.set(id, query);
    return query;
  }

  answer(id: string, answer: CallbackAnswer): OpenQuery {
    const query = this.#open.get(id);
    if (query === undefined) {
      throw Refusal.badRequest(
        'query is too old and response timeout expired or query ID is invalid',
      );
    }
    this.#open.delete(id);
    query.answer = answer;
    return query;
  }
}
