import { LRUCache } from 'lru-cache';
import type { BotName } from './faults.ts';
import type { Parameters } from './parameters.ts';

export interface Call {
  bot: BotName;
  method: string;
  chatId: number | undefined;
  parameters: Record<string, unknown>;
  at: Date;
  /** Null until the call is answered, which a hung or cut one never is. */
  status: number | null;
  description?: string;
}

const MAX_TOTAL_JSON_LENGTH = 4_000_000;

/** The latest Bot API calls, in memory. */
export class CallLog {
  readonly #calls = new LRUCache<number, Call>({
    maxSize: MAX_TOTAL_JSON_LENGTH,
    sizeCalculation: (call) => JSON.stringify(call).length,
  });
  #count = 0;

  add(bot: BotName, method: string, parameters: Parameters): Call {
    const kept = Object.entries(parameters.values).filter(
      ([name, value]) => name !== 'secret_token' && !(value instanceof File),
    );
    const call = {
      bot,
      method,
      chatId: parameters.integer('chat_id'),
      parameters: Object.fromEntries(kept),
      at: new Date(),
      status: null,
    };
    this.#calls.set(this.#count++, call);
    return call;
  }

  /** Oldest first. */
  list(): Call[] {
    return [...this.#calls.values()].reverse();
  }
}
