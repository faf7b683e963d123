import { fmt, type FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import { BUNDLE_FACTS } from '../../domain/links/bundles/wording.ts';
import { endingOf, hasLostDocument, type Ending } from '../../domain/links/issuing/ending.ts';
import {
  limitAfter,
  MAY_CONFIRM,
  roundUpToMinute,
  type Limit,
  type Prospect,
} from '../../domain/links/issuing/prospect.ts';
import type { Link } from '../../domain/links/link.ts';
import { hasPartialCopy } from '../../domain/links/rules/broken-bundle.ts';
import type { LinkReport } from '../../domain/links/storage/link-report.ts';
import { subjectKey, subjectOf, type Subject } from '../../domain/links/subject.ts';
import { documentButton } from '../inbox/document-list.ts';
import { verbatim, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { clientLabel } from '../user-text.ts';
import { wordsFor } from './bundle-wording.ts';
import { LINK_WORDING } from './wording.ts';

const keyOf = (link: Link): string => subjectKey(subjectOf(link));

export function aboutDocument(
  { formats, words }: Reader,
  { name, clientName, sizeBytes, bundle }: Link,
  ...paragraphs: (string | false | undefined)[]
): FormattedString {
  const owner = clientName === null ? '' : fmt`${verbatim(clientLabel(clientName))} · `;
  const count = bundle ? `${words(BUNDLE_FACTS).holds(bundle.entries.length, formats)} · ` : '';
  const text = paragraphs.filter(Boolean).join('\n\n');
  return fmt`${verbatim(name)}\n${owner}${count}${formats.size(sizeBytes)}\n\n${text}`;
}

/** When the account can have another link. */
export function limitText(reader: Reader, { until }: Limit, about: Link | Subject): string {
  const { formats, office } = reader;
  const { limitUntil, noSecondLink } = wordsFor(reader, about);
  return until === null
    ? noSecondLink(office.contact)
    : limitUntil(formats.time(roundUpToMinute(until)));
}

/** Why the account can have no new link, and what it can do instead. Undefined if it can have one. */
export function prospectText(
  reader: Reader,
  prospect: Prospect,
  asked: Subject,
  link: Link,
): string | undefined {
  const words = wordsFor(reader, asked);
  const { contact } = reader.office;
  switch (prospect.kind) {
    case 'open':
      return undefined;
    case 'limit':
      return limitText(reader, prospect, asked);
    case 'paused':
      return words.paused(contact);
    case 'corrected':
      return words.corrected;
    case 'recalled':
      return words.recalled(contact);
    case 'deleted':
      return link.documentKind === 'media' ? words.mediaDeleted : words.deleted(contact);
    case 'no-right':
      return words.rightLost(contact);
  }
}

/** The button that gets the account further, if there is one. */
export function prospectKeyboard(reader: Reader, prospect: Prospect, link?: Link): InlineKeyboard {
  const words = reader.words(LINK_WORDING);
  const keyboard = new InlineKeyboard();
  if (prospect.kind === 'open' && link) keyboard.text(words.newLink, `new:${keyOf(link)}`);
  if (prospect.kind === 'corrected') {
    keyboard.add(documentButton(words.correction, prospect.correctionId));
  }
  return keyboard;
}

export const unlessEmpty = (keyboard: InlineKeyboard): InlineKeyboard | undefined =>
  keyboard.inline_keyboard.flat().length > 0 ? keyboard : undefined;

/**
 * The one place where a token exists in clear. A rewrite would lose it, so the message says only
 * what stays true while the link works, and at the limit it keeps "New link" for later.
 */
export function linkMessage(reader: Reader, link: Link, url: string): BotMessage {
  const { formats } = reader;
  const words = wordsFor(reader, link);
  const limit = limitAfter(link);
  const terms = [
    words.lives(formats.duration(link.terms.ttlMs), formats.time(link.expiresAt)),
    words.opensOnce(link.terms.retryCap, formats),
    limit ? limitText(reader, limit, link) : words.another,
  ];
  const keyboard = new InlineKeyboard().url(words.download, url).row();
  if (limit?.until !== null) keyboard.text(words.newLink, `new:${keyOf(link)}`);
  keyboard.text(words.received, `got:${keyOf(link)}`);
  return { text: aboutDocument(reader, link, terms.join(' ')), keyboard, protect: true };
}

function endingText(reader: Reader, ending: Ending, link: Link): string {
  const { formats, office } = reader;
  const words = wordsFor(reader, link);
  switch (ending) {
    case 'sent':
    case 'used':
      // Always asked: a confirmation may be of an earlier link, and says nothing of who used this.
      return `${words[ending](formats.time(link.sentAt ?? link.spentAt!))} ${words.notYou(office.contact)}`;
    case 'expired':
      return words.expired(formats.time(link.expiresAt));
    default:
      return words[ending];
  }
}

/** What a link's message must say once the link is over. Undefined until then. */
export function endedLinkMessage(
  reader: Reader,
  { link, prospect, confirmed }: Pick<LinkReport, 'link' | 'prospect' | 'confirmed'>,
): BotMessage | undefined {
  const ending = endingOf(link);
  if (!ending) return undefined;
  const words = wordsFor(reader, link);
  const facts = reader.words(BUNDLE_FACTS);
  const isSpent = link.spentAt !== null;
  const story = endingText(reader, ending, link);
  const outlook = prospectText(reader, prospect, subjectOf(link), link);
  const keyboard = prospectKeyboard(reader, prospect, link);
  if (isSpent && !confirmed && MAY_CONFIRM[prospect.kind]) {
    keyboard.text(words.received, `got:${keyOf(link)}`);
  }
  const lost = hasLostDocument(link) && `${facts.changed} ${facts.hasTheRest}`;
  const partial = hasPartialCopy(link) && facts.partialCopy;
  // The fate of the document matters more than that of the link, unless the file went out by it.
  const paragraphs = ['open', 'limit', 'paused'].includes(prospect.kind)
    ? [story, partial, lost, isSpent && confirmed && words.confirmed, outlook]
    : [outlook, isSpent && story, partial, isSpent && confirmed && words.confirmed];
  return { text: aboutDocument(reader, link, ...paragraphs), keyboard: unlessEmpty(keyboard) };
}
