import type { Middleware } from 'koa';
import type { Bot } from '../telegram/bot.ts';
import { Refusal } from '../telegram/refusal.ts';
import type { CallLog } from './call-log.ts';
import type { BotName, Faults } from './faults.ts';
import { fileMethods } from './file-methods.ts';
import { messageMethods } from './message-methods.ts';
import { readParameters } from './parameters.ts';
import { profileMethods } from './profile-methods.ts';
import { webhookMethods } from './webhook-methods.ts';

/** Telegram takes a method's name in any case. */
const METHODS = new Map(
  Object.entries({ ...profileMethods, ...webhookMethods, ...messageMethods, ...fileMethods }).map(
    ([method, run]) => [method.toLowerCase(), { method, run }],
  ),
);

export function botApi({
  bots,
  faults,
  calls,
}: {
  bots: Record<BotName, Bot>;
  faults: Faults;
  calls: CallLog;
}): Middleware {
  const names = Object.keys(bots) as BotName[];
  return async (ctx, next): Promise<unknown> => {
    const [, token, asked] = /^\/bot([^/]*)\/([^/]*)$/.exec(ctx.path) ?? [];
    if (token === undefined || asked === undefined) return next();
    const bot = names.find((name) => bots[name].identity.token === token.replace(/%3A/i, ':'));
    if (bot === undefined) throw new Refusal(401, 'Unauthorized');
    const known = METHODS.get(asked.toLowerCase());
    if (known === undefined) throw new Refusal(404, 'Not Found: method not found');

    const parameters = await readParameters(ctx);
    const call = calls.add(bot, known.method, parameters);
    try {
      const fault = faults.take(call);
      const result = fault && !fault.after ? undefined : await known.run(bots[bot], parameters);
      if (fault) return faults.act(fault, ctx);
      call.status = 200;
      ctx.body = { ok: true, result };
    } catch (error) {
      call.status = error instanceof Refusal ? error.status : 500;
      if (error instanceof Refusal) call.description = error.message;
      throw error;
    }
  };
}
