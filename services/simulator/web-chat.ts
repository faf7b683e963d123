import { readdir, readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Router } from '@koa/router';
import { packagePath } from '../platform/package-path.ts';
import { readJson } from './request-body.ts';
import type { Bot } from './telegram/bot.ts';
import type { ChatEvent } from './telegram/chats.ts';
import { tourSchema } from './tour.ts';

const HEADERS = {
  'content-security-policy': "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};
const HISTORY_LENGTH = 200;
const MAX_UNREAD_BYTES = 4 << 20;

/** The messenger in the browser: its files, the tour, and each chat as a stream of events. */
export async function webChatRoutes({ user, state, chats, keyboards }: Bot): Promise<Router> {
  const router = new Router();

  const folder = packagePath('services/simulator/assets');
  for (const name of await readdir(folder)) {
    const content = await readFile(`${folder}/${name}`);
    router.get(name === 'index.html' ? '/' : `/assets/${name}`, (ctx) => {
      ctx.set(HEADERS);
      ctx.type = extname(name);
      ctx.body = content;
    });
  }

  // Stands in for `https://t.me/<bot>?start=…`, where invitations and the download pages lead.
  router.get(`/t.me/${user.username}`, (ctx) => {
    const { start } = ctx.query;
    ctx.redirect(typeof start === 'string' ? `/?start=${encodeURIComponent(start)}` : '/');
  });

  router.post('/tour', async (ctx) => {
    state.data.tour = await readJson(ctx, tourSchema);
    await state.save();
    ctx.body = { ok: true };
  });
  router.get('/tour', (ctx) => {
    const { tour, commands, description } = state.data;
    ctx.set('cache-control', 'no-store');
    ctx.body = { people: [], ...tour, bot: { username: user.username, commands, description } };
  });

  router.get('/users/:id/events', (ctx) => {
    const chatId = Number(ctx.params.id);
    const { res } = ctx;
    ctx.respond = false;
    res.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    res.write('retry: 1000\n\n');
    const send = (event: ChatEvent): void => {
      // A tab that stopped reading is cut; it gets the history again when it reconnects.
      if (res.writableLength > MAX_UNREAD_BYTES) res.destroy();
      else res.write(`data: ${JSON.stringify(event)}\n\n`);
    };
    send({ type: 'history', messages: chats.messagesOf(chatId).slice(-HISTORY_LENGTH) });
    send({ type: 'keyboard', keyboard: keyboards.of(chatId) });
    res.once('close', chats.watch(chatId, send));
  });
  return router;
}
