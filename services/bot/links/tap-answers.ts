import { InlineKeyboard } from 'grammy';
import type { Confirmation } from '../../domain/links/confirm-receipt.ts';
import { endingOf } from '../../domain/links/issuing/ending.ts';
import type { Limit, Prospect } from '../../domain/links/issuing/prospect.ts';
import type { Link } from '../../domain/links/link.ts';
import { whyNotFree } from '../../domain/links/rules/refusal.ts';
import type { BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import {
  aboutDocument,
  limitText,
  prospectKeyboard,
  prospectText,
  unlessEmpty,
} from './link-messages.ts';
import { LINK_WORDING } from './wording.ts';

/** The button names the busy link, so that the answer cannot cut a later download. */
export function busyMessage(reader: Reader, link: Link): BotMessage {
  const words = reader.words(LINK_WORDING);
  return {
    text: aboutDocument(reader, link, words.busy),
    keyboard: new InlineKeyboard().text(words.cut, `cut:${link.documentId}:${link.id}`),
  };
}

function limitMessage(reader: Reader, limit: Limit, last: Link): BotMessage {
  const words = reader.words(LINK_WORDING);
  const works =
    whyNotFree(last) === 'busy'
      ? words.lastIsBusy
      : words.lastWorks(reader.formats.time(last.expiresAt));
  const text = aboutDocument(
    reader,
    last,
    limitText(reader, limit),
    !endingOf(last) && works,
    limit.until !== null && words.cannotWait(reader.office.contact),
  );
  return { text };
}

/**
 * The answer to a request that brings no link. `last` is the account's last link to the document.
 * Without one the account may only be guessing ids, and learns of nothing but what it may have.
 */
export function refusalMessage(reader: Reader, prospect: Prospect, last?: Link): BotMessage {
  const words = reader.words(LINK_WORDING);
  const { contact } = reader.office;
  const keyboard = unlessEmpty(prospectKeyboard(reader, prospect, last));
  if (prospect.kind === 'paused') return { text: words.paused(contact) };
  if (prospect.kind === 'corrected' && !last) return { text: words.corrected, keyboard };
  if (!last || prospect.kind === 'no-right') return { text: words.noRight(contact) };
  if (prospect.kind === 'limit') return limitMessage(reader, prospect, last);
  // Open only if the right came back between the refusal and the question why.
  const text = prospectText(reader, prospect, last) ?? words.another;
  return { text: aboutDocument(reader, last, text), keyboard };
}

/** What a tap on "I received it" shows for a moment. Telegram takes 200 characters. */
export function confirmationText(reader: Reader, confirmation: Confirmation): string {
  const words = reader.words(LINK_WORDING);
  if (confirmation.kind === 'confirmed') return words.thanks;
  if (confirmation.kind === 'not-spent') return words.nothingSent;
  const { kind } = confirmation.prospect;
  return words.notConfirmed[kind === 'recalled' || kind === 'corrected' ? kind : 'unavailable'];
}
