import { fmt } from '@grammyjs/parse-mode';
import { Composer } from 'grammy';
import { acceptInvitation } from '../../domain/invitations/accept-invitation.ts';
import type { InvitationsPolicy } from '../../domain/invitations/policy.ts';
import type { Database } from '../../platform/postgres.ts';
import { reply, type BotContext } from '../context.ts';
import { inboxMessage } from '../inbox/inbox-message.ts';
import type { BotMessage } from '../message.ts';
import { findCode } from './find-code.ts';
import { INVITATION_WORDING } from './wording.ts';

export interface InvitationParts {
  database: Database;
  policy: InvitationsPolicy;
  onWrongCode: () => void;
}

/** `/start`, with an invitation or without, and invitations pasted as text. */
export function invitationsComposer(parts: InvitationParts): Composer<BotContext> {
  const { database, policy, onWrongCode } = parts;

  async function accept(ctx: BotContext, code: string): Promise<BotMessage> {
    const { account, office, formats } = ctx;
    const words = ctx.words(INVITATION_WORDING);
    const presented = { accountId: account.id, code, updateId: ctx.update.update_id };
    const result = await acceptInvitation(database, presented, policy);
    switch (result.outcome) {
      case 'bound':
      case 'already-bound': {
        const greeting = words[result.outcome][result.to](office.name, result.name);
        if (result.to === 'staff') return { text: greeting };
        // One message, since Telegram allows a chat about one a second.
        const inbox = await inboxMessage(database, ctx);
        return { ...inbox, text: fmt`${greeting}\n\n${inbox.text}` };
      }
      case 'too-many-guesses': {
        onWrongCode();
        const nextWholeMinute = Math.ceil(result.resumesAt.getTime() / 60_000) * 60_000;
        return { text: words.tooManyGuesses(formats.time(nextWholeMinute)) };
      }
      default:
        if (result.outcome === 'unknown') onWrongCode();
        return { text: `${words[result.outcome]} ${words.askOffice(office.contact)}` };
    }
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
