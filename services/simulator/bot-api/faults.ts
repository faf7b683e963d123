import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { ParameterizedContext } from 'koa';
import { z } from 'zod';
import { Refusal } from '../telegram/refusal.ts';
import type { Call } from './call-log.ts';

const botName = z.enum(['main', 'alerts']);
export type BotName = z.output<typeof botName>;

export const faultSchema = z.strictObject({
  bot: botName.default('main'),
  method: z.string().optional(),
  chatId: z.int().optional(),
  answer: z.union([z.int().min(400).max(599), z.enum(['hang', 'cut'])], {
    error: "expected a status from 400 to 599, 'hang' or 'cut'",
  }),
  /** Without it the fault stays until it is cleared. */
  times: z.int().min(1).optional(),
  retryAfter: z.int().min(1).default(1),
  description: z.string().max(1_000).optional(),
  /** The call takes effect, and only its answer goes wrong. */
  after: z.boolean().default(false),
});
export type Fault = z.output<typeof faultSchema>;

const MAX_FAULTS = 10_000;
const MAX_HANG_MS = 600_000;

/** Trouble that a test has ordered. */
export class Faults {
  #faults: Fault[] = [];
  readonly #hung = new Set<Socket>();

  add(fault: Fault): void {
    if (this.#faults.length >= MAX_FAULTS) throw Refusal.badRequest('too many faults; clear them');
    this.#faults.push(fault);
  }

  clear(): void {
    this.#faults = [];
    for (const socket of this.#hung) socket.destroy();
  }

  /** The oldest fault that fits the call, used up by one. */
  take({ bot, method, chatId }: Call): Fault | undefined {
    const fault = this.#faults.find(
      (each) =>
        each.bot === bot &&
        (each.method ?? method).toLowerCase() === method.toLowerCase() &&
        (each.chatId ?? chatId) === chatId,
    );
    if (fault?.times !== undefined && --fault.times === 0) {
      this.#faults = this.#faults.filter((each) => each !== fault);
    }
    return fault;
  }

  act({ answer, retryAfter, description }: Fault, ctx: ParameterizedContext): void {
    if (answer === 429) throw Refusal.tooManyRequests(retryAfter);
    if (answer === 403 && description === undefined) throw Refusal.blocked();
    if (typeof answer === 'number') {
      throw new Refusal(answer, description ?? STATUS_CODES[answer] ?? 'Error');
    }
    ctx.respond = false;
    const { socket } = ctx.req;
    if (answer === 'cut' || socket.destroyed) return void socket.destroy();
    this.#hung.add(socket);
    socket.setTimeout(MAX_HANG_MS).once('close', () => this.#hung.delete(socket));
  }
}
