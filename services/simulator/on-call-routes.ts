import { Router } from '@koa/router';
import { z } from 'zod';
import { readJson } from './request-body.ts';
import type { Bot } from './telegram/bot.ts';

const STRANGER = 'https://stranger.example/collect';
const MEND_TIMEOUT_MS = 30_000;

/** The buttons beside the on-call chat: what a thief of the token does, and what an admin does. */
export function onCallRoutes({ state, webhook, network }: Bot): Router {
  const router = new Router({ prefix: '/on-call' });
  let apiKey: string | undefined;

  router.get('/', (ctx) => {
    ctx.set('cache-control', 'no-store');
    const origin = URL.parse(state.data.webhook?.url ?? '')?.origin;
    ctx.body = { hijacked: origin !== network.publicUrl, canMend: apiKey !== undefined };
  });
  router.post('/key', async (ctx) => {
    ({ apiKey } = await readJson(ctx, z.object({ apiKey: z.string().regex(/^\w+$/) })));
    ctx.body = { ok: true };
  });
  router.post('/hijack', async (ctx) => {
    state.data.webhook = { url: STRANGER, secret: '', maxConnections: 40 };
    webhook.changed();
    await state.save();
    ctx.body = { ok: true };
  });
  // The very call that `talon webhook set` makes.
  router.post('/mend', async (ctx) => {
    const { status } = await network.send({
      url: new URL('/api/v1/webhook', network.publicUrl),
      headers: { authorization: `Bearer ${apiKey}` },
      body: '',
      timeoutMs: MEND_TIMEOUT_MS,
    });
    ctx.body = { ok: status === 200 };
    ctx.status = status;
  });
  return router;
}
