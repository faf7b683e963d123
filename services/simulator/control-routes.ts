import { Router } from '@koa/router';
import type { CallLog } from './bot-api/call-log.ts';
import { faultSchema, type Faults } from './bot-api/faults.ts';
import { readJson } from './request-body.ts';
import type { Bot } from './telegram/bot.ts';
import type { PreviewRobot } from './telegram/preview-robot.ts';

/** How a test breaks Telegram, and sees what happened there. */
export function controlRoutes({
  alertBot,
  faults,
  calls,
  previews,
}: {
  alertBot: Bot;
  faults: Faults;
  calls: CallLog;
  previews: PreviewRobot;
}): Router {
  const router = new Router();
  router.get('/alerts', (ctx) => {
    ctx.body = alertBot.chats.everyMessage();
  });
  router.post('/faults', async (ctx) => {
    faults.add(await readJson(ctx, faultSchema));
    ctx.body = { ok: true };
  });
  router.delete('/faults', (ctx) => {
    faults.clear();
    ctx.body = { ok: true };
  });
  router.get('/calls', (ctx) => {
    const { method, chatId } = ctx.query;
    ctx.body = calls
      .list()
      .filter((call) => method === undefined || call.method === method)
      .filter((call) => chatId === undefined || call.chatId === Number(chatId));
  });
  router.get('/previews', (ctx) => {
    ctx.body = previews.visits();
  });
  return router;
}
