// A large body, with what is made of it, can take half of the heap on the smallest host. So it waits
// twice: for room to arrive in, outside the heap, and then for its turn to be worked on. A slow
// sender thus holds some room, and never the turn.
import { AsyncLocalStorage } from 'node:async_hooks';
import { finished } from 'node:stream/promises';
import type { Middleware } from 'koa';
import { withDeadline } from '../platform/deadline.ts';
import { releaseBuffers } from '../platform/release-buffers.ts';
import { createAllowance, type Allowance, type Release } from './allowance.ts';
import { Problem } from './problems.ts';

const ROOM_BYTES = 16 * 1024 * 1024;
const WAIT_MS = 60_000;
const ANSWER_DEADLINE_MS = 15_000;

/** What one request holds. It must not refer to the request: a pooled connection can keep it. */
class Admission {
  readonly #room: Allowance;
  readonly #turn: Allowance;
  readonly #held = new Map<Allowance, Release>();
  readonly #buffers: Buffer[] = [];

  constructor(room: Allowance, turn: Allowance) {
    this.#room = room;
    this.#turn = turn;
  }

  get isLarge(): boolean {
    return this.#held.size > 0;
  }

  /** The buffer is emptied when the request has been answered. */
  async takeRoom(bytes: number): Promise<Buffer> {
    await this.#take(this.#room, Math.min(bytes, ROOM_BYTES));
    const buffer = Buffer.alloc(bytes);
    this.#buffers.push(buffer);
    return buffer;
  }

  takeTurn(): Promise<void> {
    return this.#take(this.#turn, 1);
  }

  giveBack(): void {
    releaseBuffers(this.#buffers);
    for (const release of this.#held.values()) release();
  }

  async #take(allowance: Allowance, amount: number): Promise<void> {
    if (this.#held.has(allowance)) return;
    const release = await allowance.take(amount, WAIT_MS);
    if (!release) {
      const detail = 'The office is busy with other large requests. Try again shortly.';
      throw new Problem('too-many-requests', detail, { 'Retry-After': '10' });
    }
    this.#held.set(allowance, release);
  }
}

const admissions = new AsyncLocalStorage<Admission>();

/** That of the request being served, so that no handler can read a large body without it. */
export const presentAdmission = (): Admission | undefined => admissions.getStore();

/** A caller who hangs up frees nothing until the handler is done, since its memory is still taken. */
export function admitLargeBodies(): Middleware {
  const [room, turn] = [createAllowance(ROOM_BYTES), createAllowance(1)];
  return async (ctx, next) => {
    const admission = new Admission(room, turn);
    try {
      await admissions.run(admission, next);
    } finally {
      if (admission.isLarge) {
        const giveBack = (): void => admission.giveBack();
        withDeadline(finished(ctx.res), ANSWER_DEADLINE_MS).then(giveBack, giveBack);
      }
    }
  };
}
