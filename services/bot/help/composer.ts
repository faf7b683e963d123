import { Composer } from 'grammy';
import { acknowledgeTap, reply, type BotContext } from '../context.ts';
import { withInboxButton } from '../inbox/document-list.ts';
import { HELP_WORDING } from './wording.ts';

/** What Telegram adds to a chat by itself. Nobody is waiting for an answer to these. */
const SERVICE_MESSAGES = [
  'message:pinned_message',
  'message:message_auto_delete_timer_changed',
  'message:chat_background_set',
  'message:write_access_allowed',
] as const;

function commandList(ctx: BotContext): string {
  return Object.entries(ctx.words(HELP_WORDING).commands)
    .map(([command, description]) => `/${command} – ${description}`)
    .join('\n');
}

function explain(ctx: BotContext, opening: string): Promise<unknown> {
  const contact = ctx.words(HELP_WORDING).contact(ctx.office.contact);
  const text = [opening, commandList(ctx), contact].join('\n\n');
  return reply(ctx, { text, keyboard: withInboxButton(ctx) });
}

/** `/help`, and an answer to whatever no other feature took. It comes last. */
export function helpComposer(): Composer<BotContext> {
  const composer = new Composer<BotContext>();
  composer.command('help', (ctx) => explain(ctx, ctx.words(HELP_WORDING).about(ctx.office.name)));
  composer.on('message:text', (ctx) => explain(ctx, ctx.words(HELP_WORDING).unknownCommand));
  composer.on([...SERVICE_MESSAGES], () => {});
  composer.on('message', (ctx) => explain(ctx, ctx.words(HELP_WORDING).onlyText));
  composer.on('callback_query', (ctx) => acknowledgeTap(ctx, ctx.words(HELP_WORDING).staleButton));
  return composer;
}
