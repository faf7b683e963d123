import { Composer } from 'grammy';
import { findSendingOf } from '../../domain/sendings/account-sendings.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { acknowledgeTap, replaceTapped, reply, type BotContext } from '../context.ts';
import { storable } from '../user-text.ts';
import { INBOX_BUTTON } from './document-list.ts';
import { inboxMessage, queryOf, unanswered } from './inbox-message.ts';
import { PAGE_BUTTON, readPageButton, SENDING_BUTTON } from './page-button.ts';
import { INBOX_WORDING } from './wording.ts';

/** As long as a document's name can be. */
const MAX_QUERY_LENGTH = 255;
const COMMAND = /^\/[a-z]/i;

/** `/documents`, its pages, and search. It takes all plain text, so it comes late in the chain. */
export function inboxComposer({ database }: { database: Database }): Composer<BotContext> {
  const composer = new Composer<BotContext>();
  const open = async (ctx: BotContext): Promise<unknown> =>
    reply(ctx, await inboxMessage(database, ctx));

  composer.command('documents', open);
  composer.callbackQuery(INBOX_BUTTON, (ctx) => Promise.all([acknowledgeTap(ctx), open(ctx)]));

  composer.callbackQuery(SENDING_BUTTON, async (ctx) => {
    const page = await inboxMessage(database, ctx, { sendingId: ctx.match[1] });
    await Promise.all([acknowledgeTap(ctx), reply(ctx, page)]);
  });

  composer.callbackQuery(PAGE_BUTTON, async (ctx) => {
    const { list, cursor } = readPageButton(ctx.callbackQuery.data);
    const query = list === 'find' ? storable(queryOf(ctx.msg ?? {}) ?? '') : undefined;
    if (query === '') return acknowledgeTap(ctx, ctx.words(INBOX_WORDING).searchLost);
    const sendingId =
      list === 'part' ? await findSendingOf(database, ctx.account.id, cursor.id) : undefined;
    const page = await inboxMessage(database, ctx, { query, sendingId, cursor });
    await Promise.all([acknowledgeTap(ctx), replaceTapped(ctx, page)]);
  });

  composer.on('message:text', async (ctx, next) => {
    const query = storable(ctx.msg.text);
    if (query === '' || COMMAND.test(query)) return next();
    if (query.length <= MAX_QUERY_LENGTH) {
      return reply(ctx, await inboxMessage(database, ctx, { query }));
    }
    const text = ctx.words(INBOX_WORDING).queryTooLong(MAX_QUERY_LENGTH);
    return reply(ctx, unanswered(ctx, text));
  });
  return composer;
}
