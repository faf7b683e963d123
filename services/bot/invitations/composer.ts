import { fmt } from '@grammyjs/parse-mode';
import { Composer } from 'grammy';
import { acceptInvitation } from '../../domain/invitations/accept-invitation.ts';
import { awaitsPhone } from '../../domain/invitations/awaits-phone.ts';
import type { InvitationsPolicy } from '../../domain/invitations/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { reply, type BotContext } from '../context.ts';
import { inboxMessage } from '../inbox/inbox-message.ts';
import { NO_REPLY_KEYBOARD, type BotMessage } from '../message.ts';
import { acceptanceText } from './acceptance-text.ts';
import { findCode } from './find-code.ts';
import { phoneRequest } from './phone-composer.ts';

export interface InvitationParts {
  database: Database;
  policy: InvitationsPolicy;
  onWrongCode: () => void;
}

/** `/start`, with an invitation or without, and invitations pasted as text. */
export function invitationsComposer(parts: InvitationParts): Composer<BotContext> {
  const { database, policy, onWrongCode } = parts;

  async function accept(ctx: BotContext, code: string): Promise<BotMessage> {
    const accountId = ctx.account.id;
    const presented = { accountId, code, updateId: ctx.update.update_id };
    const result = await acceptInvitation(database, presented, policy);
    const text = acceptanceText(ctx, result);
    if (result.outcome === 'unknown' || result.outcome === 'too-many-guesses') onWrongCode();
    if (result.outcome === 'needs-phone') return phoneRequest(ctx, text);
    if ('to' in result && result.to === 'client') {
      // One message, since Telegram allows a chat about one a second.
      const inbox = await inboxMessage(database, ctx);
      return { ...inbox, text: fmt`${text}\n\n${inbox.text}` };
    }
    const keepsKeyboard = await awaitsPhone(database, accountId);
    return keepsKeyboard ? { text } : { text, replyKeyboard: NO_REPLY_KEYBOARD };
  }

  const composer = new Composer<BotContext>();
  composer.command('start', async (ctx) => {
    const payload = ctx.match.trim();
    return payload === ''
      ? reply(ctx, await inboxMessage(database, ctx))
      : reply(ctx, await accept(ctx, findCode(payload) ?? payload));
  });
  composer.on('message:text', async (ctx, next) => {
    const code = findCode(ctx.msg.text);
    return code === undefined ? next() : reply(ctx, await accept(ctx, code));
  });
  return composer;
}
