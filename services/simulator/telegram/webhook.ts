import type { Update } from 'grammy/types';
import type { StateFile } from '../state-file.ts';
import { OutOfReachError, type Network } from './network.ts';
import { Refusal } from './refusal.ts';
import { unixTime } from './unix-time.ts';

export interface Delivery {
  /** The webhook's answer to the first try; null if there was none. */
  status: number | null;
  /** True if the update waits to be delivered later. */
  queued: boolean;
}

interface Pending {
  body: string;
  expiresAtMs: number;
}

/** One user's undelivered updates, in order. */
interface Backlog {
  updates: Pending[];
  delayMs: number;
  /** Set while the backlog rests between tries. */
  timer?: NodeJS.Timeout;
}

const ANSWER_TIMEOUT_MS = 60_000;
const LIFETIME_MS = { callbackQuery: 150_000, other: 86_400_000 };
/** Telegram backs off to a minute or two; a test should not wait that long for a recovery. */
const RETRY_MS = { first: 250, longest: 4_000 };
const MAX_PENDING_LENGTH = 16_000_000;

const accepted = (status: number | null): boolean =>
  status !== null && status >= 200 && status < 300;

function describeFailure(error: unknown): string {
  if (error instanceof OutOfReachError) return 'Connection timed out';
  const { code = '' } = error as NodeJS.ErrnoException;
  if (code === 'ECONNREFUSED') return 'Connection refused';
  if (code === 'ETIMEDOUT') return 'Read timeout expired';
  return /CERT|SSL|TLS/.test(code) ? `SSL error {${code}}` : 'Connection reset by peer';
}

/** Delivers one bot's updates, and keeps those that it could not. */
export class Webhook {
  lastError: { date: number; message: string } | undefined;
  readonly #state: StateFile;
  readonly #network: Network;
  readonly #backlogs = new Map<number, Backlog>();
  #pendingLength = 0;

  constructor(state: StateFile, network: Network) {
    this.#state = state;
    this.#network = network;
  }

  get pendingCount(): number {
    return this.#backlogs.values().reduce((count, { updates }) => count + updates.length, 0);
  }

  async deliver(userId: number, update: Update): Promise<Delivery> {
    const { allowedUpdates } = this.#state.data;
    if (allowedUpdates && !allowedUpdates.some((kind) => kind in update)) {
      return { status: null, queued: false };
    }
    const body = JSON.stringify(update);
    const status = this.#backlogs.has(userId) ? null : await this.#post(body);
    if (accepted(status)) return { status, queued: false };
    const lifetimeMs = update.callback_query ? LIFETIME_MS.callbackQuery : LIFETIME_MS.other;
    this.#keep(userId, { body, expiresAtMs: Date.now() + lifetimeMs });
    return { status, queued: true };
  }

  /** The webhook has changed: its errors are forgotten, and what waits is tried now. */
  changed(): void {
    this.lastError = undefined;
    for (const [userId, backlog] of this.#backlogs) {
      backlog.delayMs = RETRY_MS.first;
      if (backlog.timer) void this.#retry(userId, backlog);
    }
  }

  /** For `getUpdates`: forgets the updates before `offset`, and answers with the rest. */
  takeFrom(offset: number): Update[] {
    const waiting: Update[] = [];
    for (const backlog of this.#backlogs.values()) {
      backlog.updates = backlog.updates.filter(({ body }) => {
        const update = JSON.parse(body) as Update;
        if (update.update_id >= offset) return waiting.push(update);
        this.#pendingLength -= body.length;
        return false;
      });
    }
    return waiting.sort((a, b) => a.update_id - b.update_id);
  }

  dropPending(): void {
    for (const backlog of this.#backlogs.values()) {
      clearTimeout(backlog.timer);
      backlog.updates = [];
    }
    this.#backlogs.clear();
    this.#pendingLength = 0;
  }

  #keep(userId: number, pending: Pending): void {
    if (this.#pendingLength + pending.body.length > MAX_PENDING_LENGTH) {
      throw new Refusal(503, 'Service Unavailable: too many updates wait for the webhook');
    }
    this.#pendingLength += pending.body.length;
    const backlog = this.#backlogs.get(userId) ?? { updates: [], delayMs: RETRY_MS.first };
    if (backlog.updates.push(pending) > 1) return;
    this.#backlogs.set(userId, backlog);
    this.#rest(userId, backlog);
  }

  #rest(userId: number, backlog: Backlog): void {
    backlog.timer = setTimeout(() => void this.#retry(userId, backlog), backlog.delayMs).unref();
    backlog.delayMs = Math.min(RETRY_MS.longest, backlog.delayMs * 2);
  }

  async #retry(userId: number, backlog: Backlog): Promise<void> {
    clearTimeout(backlog.timer);
    backlog.timer = undefined;
    for (let head; (head = backlog.updates[0]);) {
      const done = head.expiresAtMs < Date.now() || accepted(await this.#post(head.body));
      const dropped = backlog.updates[0] !== head;
      if (dropped) return;
      if (!done) return this.#rest(userId, backlog);
      backlog.updates.shift();
      this.#pendingLength -= head.body.length;
    }
    this.#backlogs.delete(userId);
  }

  async #post(body: string): Promise<number | null> {
    const target = this.#state.data.webhook;
    if (target === undefined) return null;
    const { secret, ipAddress, certificate } = target;
    try {
      const { status, statusText } = await this.#network.send({
        url: new URL(target.url),
        headers: {
          'content-type': 'application/json',
          ...(secret && { 'x-telegram-bot-api-secret-token': secret }),
        },
        timeoutMs: ANSWER_TIMEOUT_MS,
        body,
        ipAddress,
        certificate,
      });
      if (!accepted(status)) this.#fail(`Wrong response from the webhook: ${status} ${statusText}`);
      return status;
    } catch (error) {
      this.#fail(describeFailure(error));
      return null;
    }
  }

  #fail(message: string): void {
    this.lastError = { date: unixTime(), message };
  }
}
