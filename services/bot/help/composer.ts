import { Composer } from 'grammy';
import { mayFetch } from '../../domain/media/may-fetch.ts';
import type { MediaPolicy } from '../../domain/media/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { acknowledgeTap, reply, type BotContext } from '../context.ts';
import { withInboxButton } from '../inbox/document-list.ts';
import { MEDIA_WORDING } from '../media/wording.ts';
import { commandsIn } from './commands.ts';
import { HELP_WORDING } from './wording.ts';

/** What Telegram adds to a chat by itself. Nobody is waiting for an answer to these. */
const SERVICE_MESSAGES = [
  'message:pinned_message',
  'message:message_auto_delete_timer_changed',
  'message:chat_background_set',
  'message:write_access_allowed',
] as const;

/** `/help`, and an answer to whatever no other feature took. It comes last. */
export function helpComposer(parts: {
  database: Database;
  media: MediaPolicy;
}): Composer<BotContext> {
  async function explain(ctx: BotContext, opening: string, aboutMedia?: string): Promise<unknown> {
    const withMedia = await mayFetch(parts.database, ctx.account.id, parts.media);
    const commands = commandsIn(ctx.account.language, withMedia)
      .map(({ command, description }) => `/${command} – ${description}`)
      .join('\n');
    const contact = ctx.words(HELP_WORDING).contact(ctx.office.contact);
    const text = [opening, withMedia && aboutMedia, commands, contact].filter(Boolean).join('\n\n');
    return reply(ctx, { text, keyboard: withInboxButton(ctx) });
  }

  const composer = new Composer<BotContext>();
  composer.command('help', (ctx) =>
    explain(ctx, ctx.words(HELP_WORDING).about(ctx.office.name), ctx.words(MEDIA_WORDING).about),
  );
  composer.on('message:text', (ctx) => explain(ctx, ctx.words(HELP_WORDING).unknownCommand));
  composer.on([...SERVICE_MESSAGES], () => {});
  composer.on('message', (ctx) => explain(ctx, ctx.words(HELP_WORDING).onlyText));
  composer.on('callback_query', (ctx) => acknowledgeTap(ctx, ctx.words(HELP_WORDING).staleButton));
  return composer;
}
