import { fmt } from '@grammyjs/parse-mode';
import { Composer } from 'grammy';
import { readRecalledName } from '../../domain/notices/recall-news.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { acknowledgeTap, reply, type BotContext } from '../context.ts';
import { INBOX_WORDING } from '../inbox/wording.ts';
import { verbatim } from '../message.ts';
import { NOTICE_WORDING } from './wording.ts';

const WHICH_BUTTON = /^which:([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/;

/** Tells whoever asks the name that a recall's notice kept off the lock screen. */
export function noticesComposer({ database }: { database: Database }): Composer<BotContext> {
  const composer = new Composer<BotContext>();
  composer.callbackQuery(WHICH_BUTTON, async (ctx) => {
    const name = await readRecalledName(database, ctx.account.id, ctx.match[1]!);
    if (name === null) return acknowledgeTap(ctx, ctx.words(INBOX_WORDING).gone);
    const text = fmt`${ctx.words(NOTICE_WORDING).recalled(1)}: ${verbatim(name)}`;
    await Promise.all([acknowledgeTap(ctx), reply(ctx, { text })]);
  });
  return composer;
}
