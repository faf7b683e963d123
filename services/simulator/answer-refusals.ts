import type { Middleware } from 'koa';
import { Refusal } from './telegram/refusal.ts';

/** Answers a refusal in the Bot API's form, which the simulator's own calls share. */
export const answerRefusals: Middleware = async (ctx, next) => {
  try {
    await next();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    ctx.status = error.status;
    ctx.body = error.toJSON();
    const { retryAfterSeconds } = error;
    if (retryAfterSeconds !== undefined) ctx.set('retry-after', String(retryAfterSeconds));
  }
};
