import { Composer, Keyboard } from 'grammy';
import type { Message } from 'grammy/types';
import { acceptByPhone, type Acceptance } from '../../domain/invitations/accept-invitation.ts';
import { awaitsPhone } from '../../domain/invitations/awaits-phone.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { LANGUAGES } from '../../platform/text/language.ts';
import { reply, type BotContext } from '../context.ts';
import { inboxMessage } from '../inbox/inbox-message.ts';
import { NO_REPLY_KEYBOARD, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { acceptanceText } from './acceptance-text.ts';
import { INVITATION_WORDING } from './wording.ts';

/** Their greetings have to fit in one message. */
const MAX_GREETED = 5;
/** More than a date has, so that a search for one still works. */
const MIN_PHONE_DIGITS = 9;

export function phoneRequest(reader: Reader, text: string): BotMessage {
  const { shareButton } = reader.words(INVITATION_WORDING);
  return { text, replyKeyboard: new Keyboard().requestContact(shareButton).resized().oneTime() };
}

/** Anybody can send anybody's card. Telegram vouches only for the `user_id` on it. */
function isOwnContact({ contact, from, forward_origin, via_bot }: Message): boolean {
  return from !== undefined && contact?.user_id === from.id && !forward_origin && !via_bot;
}

/** A number, or the button's label, which an app that cannot share a contact sends as text. */
function isTypedAnswer(text: string): boolean {
  if (LANGUAGES.some((language) => INVITATION_WORDING[language].shareButton === text)) return true;
  return !/\p{L}/u.test(text) && text.replace(/\D/g, '').length >= MIN_PHONE_DIGITS;
}

/** What became of the invitation that was shown last, and of any other that has just bound. */
function verdict(reader: Reader, results: readonly Acceptance[]): string {
  const words = reader.words(INVITATION_WORDING);
  const [last] = results;
  if (!last) return words.noInvitation(reader.office.contact);
  const bound = results.filter(({ outcome }) => outcome === 'bound');
  const paragraphs = bound.slice(0, MAX_GREETED).map((each) => acceptanceText(reader, each));
  if (bound.length > MAX_GREETED) paragraphs.push(words.moreBound(bound.length - MAX_GREETED));
  if (last.outcome !== 'bound') {
    const text = acceptanceText(reader, last);
    paragraphs.push(bound.length > 0 ? `${words.aboutLast}\n${text}` : text);
  }
  return paragraphs.join('\n\n');
}

/** The second step of an invitation with a phone: the account shares its own contact. */
export function phoneComposer({ database }: { database: Database }): Composer<BotContext> {
  const composer = new Composer<BotContext>();
  composer.on('message:contact', async (ctx) => {
    const accountId = ctx.account.id;
    const isOwn = isOwnContact(ctx.msg);
    if (!isOwn && (await awaitsPhone(database, accountId))) {
      return reply(ctx, phoneRequest(ctx, ctx.words(INVITATION_WORDING).notOwnContact));
    }
    const phone = ctx.msg.contact.phone_number;
    const results = isOwn ? await acceptByPhone(database, { accountId, phone }) : [];
    // The inbox follows by itself: a message that removes the keyboard can have no buttons.
    await reply(ctx, { text: verdict(ctx, results), replyKeyboard: NO_REPLY_KEYBOARD });
    const hasInbox = results.some((result) => 'to' in result && result.to === 'client');
    if (hasInbox) await reply(ctx, await inboxMessage(database, ctx));
  });
  composer.on('message:text', async (ctx, next) =>
    isTypedAnswer(ctx.msg.text) && (await awaitsPhone(database, ctx.account.id))
      ? reply(ctx, phoneRequest(ctx, ctx.words(INVITATION_WORDING).typedNumber))
      : next(),
  );
  return composer;
}
