import type { User } from 'grammy/types';
import type { BotIdentity } from '../settings.ts';
import type { StateFile } from '../state-file.ts';
import { CallbackQueries } from './callback-queries.ts';
import { Chats } from './chats.ts';
import { Files } from './files.ts';
import type { Network } from './network.ts';
import { Pace } from './pace.ts';
import type { PreviewRobot } from './preview-robot.ts';
import { ReplyKeyboards } from './reply-keyboards.ts';
import { Webhook } from './webhook.ts';

interface BotParts {
  identity: BotIdentity;
  state: StateFile;
  network: Network;
  previews: PreviewRobot;
  paced: boolean;
  /** True for the alert bot: on-call is taken to have started it, whatever the chat. */
  writesFirst: boolean;
}

/** Everything that Telegram holds for one bot. */
export interface Bot extends BotParts {
  user: User;
  chats: Chats;
  keyboards: ReplyKeyboards;
  files: Files;
  queries: CallbackQueries;
  webhook: Webhook;
  pace: Pace | undefined;
}

export function createBot(parts: BotParts): Bot {
  const { token, username } = parts.identity;
  const chats = new Chats();
  return {
    ...parts,
    user: { id: parseInt(token, 10), is_bot: true, first_name: username, username },
    chats,
    keyboards: new ReplyKeyboards(parts.state, chats),
    files: new Files(),
    queries: new CallbackQueries(),
    webhook: new Webhook(parts.state, parts.network),
    pace: parts.paced ? new Pace() : undefined,
  };
}
