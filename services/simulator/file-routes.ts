import { Router } from '@koa/router';
import type { Bot } from './telegram/bot.ts';
import { Refusal } from './telegram/refusal.ts';

const unknown = (): Refusal => new Refusal(404, 'Not Found: no file has this id');

/** The bot's uploads, for tests and for the web chat's players. */
export function fileRoutes({ files }: Bot): Router {
  const router = new Router();
  router.get('/files/:id', (ctx) => {
    const file = files.find(ctx.params.id!);
    if (!file) throw unknown();
    // An uploaded page must not run as one of the simulator's own.
    ctx.set({ 'content-security-policy': 'sandbox', 'x-content-type-options': 'nosniff' });
    ctx.type = file.mediaType;
    ctx.body = file.bytes;
  });
  router.delete('/files/:id', (ctx) => {
    if (!files.forget(ctx.params.id!)) throw unknown();
    ctx.body = { ok: true };
  });
  return router;
}
