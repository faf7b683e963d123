import { Composer, InlineKeyboard } from 'grammy';
import { isHeldMember } from '../../domain/access/holds.ts';
import { memberOfAccount, permitFor } from '../../domain/access/principal.ts';
import { createSignInLink, SIGN_IN_LINK_TTL_MS } from '../../domain/sessions/sign-in-links.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { reply, type BotContext } from '../context.ts';
import { SIGN_IN_WORDING } from './wording.ts';

/** `/login`. To anyone but staff it is a command that does not exist. */
export function signInComposer(parts: {
  database: Database;
  publicUrl: string;
}): Composer<BotContext> {
  const { database, publicUrl } = parts;
  const composer = new Composer<BotContext>();
  composer.command('login', async (ctx, next) => {
    const member = await memberOfAccount(database, ctx.account.id);
    const link =
      member &&
      (await createSignInLink(database, permitFor(member, 'read'), {
        staffId: member.id,
        publicUrl,
      }));
    const words = ctx.words(SIGN_IN_WORDING);
    if (!link) {
      const isHeld = await isHeldMember(database, { accountId: ctx.account.id });
      return isHeld ? reply(ctx, { text: words.held }) : next();
    }
    return reply(ctx, {
      text: words.terms(ctx.formats.duration(SIGN_IN_LINK_TTL_MS)),
      keyboard: new InlineKeyboard().url(words.open, link.url),
      protect: true,
    });
  });
  return composer;
}
