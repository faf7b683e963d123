import { fmt, type FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import type { LinkReport } from '../../domain/links/storage/link-report.ts';
import type { Link } from '../../domain/links/link.ts';
import { verbatim, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { LINK_WORDING } from './wording.ts';

function aboutDocument({ formats }: Reader, link: Link, text: string): FormattedString {
  return fmt`${verbatim(link.name)}\n${formats.size(link.sizeBytes)}\n\n${text}`;
}

/** The one place where a token exists in clear. */
export function linkMessage(reader: Reader, link: Link, url: string): BotMessage {
  const { formats } = reader;
  const words = reader.words(LINK_WORDING);
  const terms = [
    words.lives(formats.duration(link.terms.ttlMs), formats.time(link.expiresAt)),
    words.opensOnce(link.terms.retryCap, formats),
    words.another,
  ];
  return {
    text: aboutDocument(reader, link, terms.join(' ')),
    keyboard: new InlineKeyboard()
      .url(words.download, url)
      .row()
      .text(words.newLink, `new:${link.documentId}`)
      .text(words.received, `got:${link.documentId}`),
    protect: true,
  };
}

/** What a link's message becomes once the link is spent, or withdrawn unspent. */
export function usedLinkMessage(reader: Reader, { link, confirmed }: LinkReport): BotMessage {
  const { formats, office } = reader;
  const words = reader.words(LINK_WORDING);
  const ended = link.revokedReason === 'retention' ? words.deleted : words.withdrawn;
  if (link.spentAt === null) return { text: ended(office.contact) };
  const when =
    link.sentAt === null
      ? words.used(formats.time(link.spentAt))
      : words.sent(formats.time(link.sentAt));
  const keyboard = new InlineKeyboard().text(words.newLink, `new:${link.documentId}`);
  if (!confirmed) keyboard.text(words.received, `got:${link.documentId}`);
  // Always asked: an earlier confirmation says nothing of who used this link.
  const text = `${when} ${words.notYou(office.contact)}${confirmed ? `\n\n${words.confirmed}` : ''}`;
  return { text: aboutDocument(reader, link, text), keyboard };
}

/** The button names the busy link, so that the answer cannot cut a later download. */
export function busyMessage(reader: Reader, link: Link): BotMessage {
  const words = reader.words(LINK_WORDING);
  return {
    text: aboutDocument(reader, link, words.busy),
    keyboard: new InlineKeyboard().text(words.cut, `cut:${link.documentId}:${link.id}`),
  };
}
