import { InlineKeyboard } from 'grammy';
import type { Confirmation } from '../../domain/links/confirm-receipt.ts';
import { endingOf } from '../../domain/links/issuing/ending.ts';
import type { Limit, Prospect } from '../../domain/links/issuing/prospect.ts';
import type { Link } from '../../domain/links/link.ts';
import { whyNotFree } from '../../domain/links/rules/refusal.ts';
import { subjectKey, subjectOf, type Subject } from '../../domain/links/subject.ts';
import type { BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { wordsFor } from './bundle-wording.ts';
import {
  aboutDocument,
  limitText,
  prospectKeyboard,
  prospectText,
  unlessEmpty,
} from './link-messages.ts';

/** The button names the busy link, so that the answer cannot cut a later download. */
export function busyMessage(reader: Reader, asked: Subject, link: Link): BotMessage {
  const words = wordsFor(reader, link);
  return {
    text: aboutDocument(reader, link, words.busy),
    keyboard: new InlineKeyboard().text(words.cut, `cut:${subjectKey(asked)}:${link.id}`),
  };
}

function limitMessage(reader: Reader, asked: Subject, limit: Limit, last: Link): BotMessage {
  const words = wordsFor(reader, last);
  const works =
    whyNotFree(last) === 'busy'
      ? words.lastIsBusy
      : words.lastWorks(reader.formats.time(last.expiresAt));
  const text = aboutDocument(
    reader,
    last,
    limitText(reader, limit, asked),
    !endingOf(last) && works,
    limit.until !== null && words.cannotWait(reader.office.contact),
  );
  return { text };
}

/**
 * The answer to a request that brings no link. `last` is the account's last link to the document.
 * Without one the account may only be guessing ids, and learns of nothing but what it may have.
 */
export function refusalMessage(
  reader: Reader,
  asked: Subject,
  prospect: Prospect,
  last?: Link,
): BotMessage {
  const words = wordsFor(reader, asked);
  const { contact } = reader.office;
  const keyboard = unlessEmpty(prospectKeyboard(reader, prospect, last));
  if (prospect.kind === 'paused') return { text: words.paused(contact) };
  if (prospect.kind === 'corrected' && !last) return { text: words.corrected, keyboard };
  if (!last || prospect.kind === 'no-right') return { text: words.noRight(contact) };
  if (prospect.kind === 'limit') return limitMessage(reader, asked, prospect, last);
  // Open only if the right came back between the refusal and the question why.
  const text = prospectText(reader, prospect, asked, last) ?? words.another;
  // What became of one document must not stand under the name of a bundle that held it.
  const isAboutLast = subjectKey(subjectOf(last)) === subjectKey(asked);
  return { text: isAboutLast ? aboutDocument(reader, last, text) : text, keyboard };
}

/** What a tap on "I received it" shows for a moment. Telegram takes 200 characters. */
export function confirmationText(
  reader: Reader,
  asked: Subject,
  confirmation: Confirmation,
): string {
  const words = wordsFor(reader, asked);
  if (confirmation.kind === 'confirmed') return words.thanks;
  if (confirmation.kind === 'not-spent') return words.nothingSent;
  const { kind } = confirmation.prospect;
  return words.notConfirmed[kind === 'recalled' || kind === 'corrected' ? kind : 'unavailable'];
}
