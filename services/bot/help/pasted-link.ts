import { Composer } from 'grammy';
import { SECRET_LENGTH } from '../../platform/secrets.ts';
import { reply, type BotContext } from '../context.ts';
import { withInboxButton } from '../inbox/document-list.ts';
import { HELP_WORDING } from './wording.ts';

/** Under any host, and percent-encoded as inside a redirector's address. */
const SECRET_PATH = new RegExp(
  `(/|%2f)([df]|sign-in|invitation|notice)(/|%2f)[0-9a-z]{${SECRET_LENGTH}}(?![\\w-])`,
  'i',
);

/** Catches a link sent back to the bot. It comes first, so that nothing else sees the token. */
export function pastedLinkComposer({ publicUrl }: { publicUrl: string }): Composer<BotContext> {
  const { host } = new URL(publicUrl);
  const holdsLink = (text: string): boolean =>
    SECRET_PATH.test(text) ||
    ['d', 'f', 'my/pass'].some((path) => text.toLowerCase().includes(`${host}/${path}/`));

  const composer = new Composer<BotContext>();
  composer.on('message', (ctx, next) => {
    const hidden = ctx.entities('text_link').map(({ url }) => url);
    if (![ctx.msg.text ?? ctx.msg.caption ?? '', ...hidden].some(holdsLink)) return next();
    return reply(ctx, { text: ctx.words(HELP_WORDING).pastedLink, keyboard: withInboxButton(ctx) });
  });
  return composer;
}
