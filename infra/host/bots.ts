import { setTimeout as sleep } from 'node:timers/promises';
import { Api, GrammyError } from 'grammy';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { mintSecret } from '../../services/platform/secrets.ts';
import { botApiOptions } from '../../services/platform/telegram/api.ts';
import type { Host } from './host.ts';
import { MINUTE_MS } from './runner.ts';

const TELEGRAM = 'https://api.telegram.org';
const CHAT_DEADLINE_MS = 10 * MINUTE_MS;

export interface BotAccess {
  token: string;
  apiRoot: string | undefined;
}

const connect = ({ token, apiRoot }: BotAccess) =>
  new Api(token, botApiOptions(apiRoot ?? TELEGRAM));

const refusalCode = (error: unknown) => (error instanceof GrammyError ? error.error_code : 0);

/** A token begins with its bot's id. */
export const botIdOf = (token: string): string => token.split(':')[0]!;

/** grammY's errors hold the token, so none is passed on. */
export async function identifyBot(
  access: BotAccess,
): Promise<{ username: string; fault?: undefined } | { fault: string }> {
  try {
    return { username: (await connect(access).getMe()).username };
  } catch (error) {
    return [401, 404].includes(refusalCode(error))
      ? { fault: 'Telegram refuses this token. Copy it again from @BotFather' }
      : { fault: 'Telegram does not answer. Check that this host can reach it' };
  }
}

export async function alertChatFault(access: BotAccess, id: string): Promise<string | undefined> {
  try {
    await connect(access).getChat(id);
    return undefined;
  } catch (error) {
    return [400, 403].includes(refusalCode(error))
      ? `the alert bot cannot write to chat ${id}. Start the bot there, or add it to the group`
      : 'Telegram does not answer. Check that this host can reach it';
  }
}

/** Anyone can write to a bot, so only the chat that brings back a fresh code is taken. */
export async function findAlertChat(host: Host, access: BotAccess): Promise<string> {
  const api = connect(access);
  const bot = await identifyBot(access);
  if (bot.fault !== undefined) throw new OperatorError(`The alert bot: ${bot.fault}.`);
  const code = mintSecret();
  host.say(
    'Where should alerts go? Open one of these in Telegram, and press Start:',
    `  to you:      https://t.me/${bot.username}?start=${code}`,
    `  to a group:  https://t.me/${bot.username}?startgroup=${code}`,
  );
  const giveUpAt = Date.now() + CHAT_DEADLINE_MS;
  let offset: number | undefined;
  while (Date.now() < giveUpAt) {
    const updates = await api.getUpdates({ offset, timeout: 3 }).catch((error: unknown) => {
      if (refusalCode(error) !== 409) return [];
      throw new OperatorError(
        `Another program receives @${bot.username}'s messages. ` +
          'Make a new bot for alerts, or give --alert-chat-id.',
      );
    });
    const found = updates.find(({ message }) => message?.text?.includes(code));
    if (found) return String(found.message!.chat.id);
    if (updates.length > 0) offset = updates.at(-1)!.update_id + 1;
    else await sleep(250);
  }
  throw new OperatorError('Nobody opened the link. Run this again, or give --alert-chat-id.');
}
