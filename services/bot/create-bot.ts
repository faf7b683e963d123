import { Bot } from 'grammy';
import type { UserFromGetMe } from 'grammy/types';
import {
  botApiOptions,
  ignoreHarmlessRefusals,
  retryShortWaits,
} from '../platform/telegram/api.ts';
import type { Pacer } from '../platform/telegram/pacer.ts';
import type { BotContext } from './context.ts';
import { composers, type FeatureParts } from './features.ts';
import { floodLimit } from './flood-limit.ts';
import { identify } from './identify.ts';

export function createBot(parts: FeatureParts, pacer: Pacer): Bot<BotContext> {
  const { settings, database, readerOf, metrics } = parts;
  const { botToken, apiRoot } = settings.telegram;
  // grammY reads only these of what `getMe` says, and asking would tie the start to Telegram.
  const botInfo = {
    id: Number(botToken.split(':')[0]),
    is_bot: true,
    first_name: settings.office.name,
    username: settings.botUsername,
  } as UserFromGetMe;

  const bot = new Bot<BotContext>(botToken, { botInfo, client: botApiOptions(apiRoot) });
  bot.api.config.use(ignoreHarmlessRefusals, pacer.watchReplies, retryShortWaits());
  bot.use(identify(database, readerOf));
  if (settings.paced) bot.use(floodLimit(() => metrics.flooded.inc()));
  bot.use(...composers(parts));
  return bot;
}
