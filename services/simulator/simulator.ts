import Koa from 'koa';
import type { Registry } from 'prom-client';
import { requestMetrics } from '../platform/http/request-metrics.ts';
import type { RequestHandler } from '../platform/http/server.ts';
import type { Logger } from '../platform/service/logging.ts';
import { answerRefusals } from './answer-refusals.ts';
import { CallLog } from './bot-api/call-log.ts';
import { Faults } from './bot-api/faults.ts';
import { botApi } from './bot-api/routes.ts';
import { controlRoutes } from './control-routes.ts';
import { fileRoutes } from './file-routes.ts';
import { mailRoutes } from './mail/mail-routes.ts';
import { listenForMail, Mailboxes } from './mail/mail-server.ts';
import { onCallRoutes } from './on-call-routes.ts';
import type { SimulatorSettings } from './settings.ts';
import { StateFile } from './state-file.ts';
import { createBot } from './telegram/bot.ts';
import { Network } from './telegram/network.ts';
import { PreviewRobot } from './telegram/preview-robot.ts';
import { Users } from './telegram/users.ts';
import { userRoutes } from './user-routes.ts';
import { webChatRoutes } from './web-chat.ts';

export interface Simulator {
  handler: RequestHandler;
  stop(): Promise<void>;
}

export async function createSimulator({
  settings,
  log,
  registry,
}: {
  settings: SimulatorSettings;
  log: Logger;
  registry: Registry;
}): Promise<Simulator> {
  const state = await StateFile.open(settings.stateFile, settings.bot.token, log);
  const network = new Network(settings.publicUrl, settings.caCertificate);
  const previews = new PreviewRobot(network);
  const shared = { network, previews, paced: settings.paced };
  const bot = createBot({ ...shared, identity: settings.bot, state, writesFirst: false });
  const alertBot = createBot({
    ...shared,
    identity: settings.alertBot,
    state: await StateFile.open(undefined, settings.alertBot.token, log),
    writesFirst: true,
  });
  const users = new Users(bot);
  const faults = new Faults();
  const calls = new CallLog();
  const mailboxes = new Mailboxes();
  const stopMail = settings.mailServer && (await listenForMail(settings.mailServer, mailboxes));

  const app = new Koa();
  app.on('error', (error: unknown) => log.error({ error }, 'request failed'));
  app.use(requestMetrics(registry));
  app.use(answerRefusals);
  app.use(botApi({ bots: { main: bot, alerts: alertBot }, faults, calls }));
  app.use(async (ctx, next) => {
    // There is no login, so a page of another site must not act through the visitor's browser.
    if (ctx.method !== 'GET' && ctx.get('sec-fetch-site') === 'cross-site') ctx.status = 403;
    else await next();
  });
  app.use(userRoutes(bot, users).routes());
  app.use(userRoutes(alertBot, new Users(alertBot), '/alerts').routes());
  app.use(controlRoutes({ alertBot, faults, calls, previews }).routes());
  app.use(fileRoutes(bot).routes());
  app.use(mailRoutes(mailboxes).routes());
  app.use(onCallRoutes(bot).routes());
  app.use((await webChatRoutes(bot)).routes());

  return {
    handler: app.callback(),
    async stop() {
      faults.clear();
      for (const { webhook } of [bot, alertBot]) webhook.dropPending();
      network.close();
      await Promise.all([state.save(), stopMail?.()]);
    },
  };
}
