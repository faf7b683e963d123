import type { MiddlewareFn } from 'grammy';
import type { User } from 'grammy/types';
import {
  recordBlocked,
  rememberAccount,
  type Profile,
} from '../domain/directory/remember-account.ts';
import type { Database } from '../platform/postgres/database.ts';
import { telegramFailure } from '../platform/telegram/api.ts';
import { languageOf } from '../platform/text/language.ts';
import type { BotContext } from './context.ts';
import type { ReaderOf } from './reader.ts';
import { storable } from './user-text.ts';

function profileOf({ id, first_name, last_name, username, language_code }: User): Profile {
  return {
    telegramId: id,
    name: storable(`${first_name} ${last_name ?? ''}`),
    username: username ? storable(username) : null,
    language: language_code ? (languageOf(language_code) ?? 'en') : null,
  };
}

/** Lets through only messages and taps from a person's own chat, and says whose they are. */
export function identify(database: Database, readerOf: ReaderOf): MiddlewareFn<BotContext> {
  return async (ctx, next) => {
    const { chat, from } = ctx;
    if (chat?.type !== 'private' || chat.id !== from?.id) return;
    if (ctx.myChatMember?.new_chat_member.status === 'kicked') {
      return recordBlocked(database, from.id);
    }
    const account = await rememberAccount(database, profileOf(from));
    if (ctx.myChatMember) return;
    Object.assign(ctx, readerOf({ ...account, telegramId: from.id }));
    try {
      await next();
    } catch (error) {
      if (telegramFailure(error)?.kind === 'blocked') await recordBlocked(database, from.id);
      throw error;
    }
  };
}
