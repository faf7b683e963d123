import { Router } from '@koa/router';
import type { Bot } from './telegram/bot.ts';
import { MAX_DOWNLOAD_BYTES } from './telegram/files.ts';
import { Refusal } from './telegram/refusal.ts';

const unknown = (): Refusal => new Refusal(404, 'Not Found: no file has this id');

/** Files as the bot downloads them, and by id for tests and for the web chat's players. */
export function fileRoutes({ files, identity }: Bot): Router {
  const router = new Router();
  router.get('/file/:bot/documents/:id', (ctx) => {
    const file = ctx.params.bot === `bot${identity.token}` && files.find(ctx.params.id!);
    if (!file || file.bytes.length > MAX_DOWNLOAD_BYTES) throw new Refusal(404, 'Not Found');
    ctx.body = file.bytes;
  });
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
