import { Composer, InlineKeyboard } from 'grammy';
import { WEB_START } from '../../domain/web-inbox/paths.ts';
import type { InboxPolicy } from '../../domain/web-inbox/policy.ts';
import { createInboxSignInLink } from '../../domain/web-inbox/sign-in-links.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { acknowledgeTap, reply, type BotContext } from '../context.ts';
import { INBOX_WORDING } from '../inbox/wording.ts';
import { WEB_INBOX_WORDING } from './wording.ts';

export const WEB_BUTTON = 'web';

/** `/web`, "Send in the browser", and "Open the bot" on the web inbox's front page. */
export function webInboxComposer(parts: {
  database: Database;
  publicUrl: string;
  policy: InboxPolicy;
}): Composer<BotContext> {
  const { database, publicUrl, policy } = parts;

  async function sendSignInLink(ctx: BotContext): Promise<unknown> {
    const { account, office, formats } = ctx;
    const ttlMs = policy.signInLinkTtl;
    const link = await createInboxSignInLink(database, { accountId: account.id, publicUrl, ttlMs });
    if (!link)
      return reply(ctx, { text: ctx.words(INBOX_WORDING).unbound(office.name, office.contact) });
    const words = ctx.words(WEB_INBOX_WORDING);
    return reply(ctx, {
      text: words.terms(formats.duration(ttlMs)),
      keyboard: new InlineKeyboard().url(words.open, link.url),
      protect: true,
    });
  }

  const composer = new Composer<BotContext>();
  composer.command('web', sendSignInLink);
  composer.callbackQuery(WEB_BUTTON, (ctx) =>
    Promise.all([acknowledgeTap(ctx), sendSignInLink(ctx)]),
  );
  composer.command('start', (ctx, next) =>
    ctx.match === WEB_START ? sendSignInLink(ctx) : next(),
  );
  return composer;
}
