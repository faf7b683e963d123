import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import type { InlineKeyboardButton } from 'grammy/types';
import type { SendingGroup } from '../../domain/sendings/account-sendings.ts';
import { verbatim } from '../message.ts';
import type { Reader } from '../reader.ts';
import { clientLabel, shorten, shortenEnd } from '../user-text.ts';
import { INBOX_WORDING } from './wording.ts';

export const INBOX_BUTTON = 'inbox';

const MAX_LABEL_LENGTH = 44;
/** Telegram takes 4,096 characters. The rest is for a heading with a search, and the closing words. */
const MAX_LIST_LENGTH = 3_650;
/** Ever shorter forms of a list. In the last, a page of eight sendings always fits. */
const FORMS = [
  { note: Infinity, name: Infinity },
  { note: 300, name: Infinity },
  { note: 100, name: Infinity },
  { note: 40, name: 100 },
];

interface Listed {
  id: string;
  /** Null if the office keeps names out of this message. */
  name: string | null;
  sizeBytes: number;
  createdAt: Date;
  downloaded?: boolean;
  corrected?: boolean;
}

export interface ListTerms {
  nameClients: boolean;
  /** "Download all" for a sending of one document too, as in a notice about several documents. */
  alwaysAll?: boolean;
  /** The list is one sending's own page, so it needs no button that opens that. */
  isOpened?: boolean;
}

/** A button that asks for a link to a document. */
export const documentButton = (label: string, documentId: string): InlineKeyboardButton =>
  InlineKeyboard.text(label, `doc:${documentId}`);

/** Adds a "My documents" button, in a row of its own. */
export function withInboxButton(reader: Reader, keyboard?: InlineKeyboard): InlineKeyboard {
  const button = InlineKeyboard.text(reader.words(INBOX_WORDING).myDocuments, INBOX_BUTTON);
  return new InlineKeyboard([...(keyboard?.inline_keyboard ?? []), [button]]);
}

/** A lone document with no title and no note stands by itself. */
const hasHeading = ({ sending }: SendingGroup<Listed>): boolean =>
  sending !== null && ((sending.title ?? sending.note) !== null || sending.documentCount > 1);

function listIn(
  form: (typeof FORMS)[number],
  { formats, words: wordsOf }: Reader,
  groups: readonly SendingGroup<Listed>[],
  { nameClients, alwaysAll, isOpened }: ListTerms,
): { text: FormattedString; keyboard: InlineKeyboard } {
  const words = wordsOf(INBOX_WORDING);
  const listed = groups.flatMap(({ entries }) => entries);
  const paragraphs: (FormattedString | string)[] = [];
  const rows: InlineKeyboardButton[][] = [];
  const facts = (...all: (string | false | null | undefined)[]): string =>
    all.filter(Boolean).join(' · ');

  for (const { sending, entries } of groups) {
    const owner = nameClients && sending && clientLabel(sending.clientName);
    const isHeaded = sending && hasHeading({ sending, entries });
    if (isHeaded) {
      const { id, title, note, documentCount, createdAt, sizeBytes } = sending;
      const date = formats.date(createdAt);
      const shownNote = note && shortenEnd(note, form.note);
      const about = facts(
        owner,
        date,
        words.count(documentCount, formats),
        formats.size(sizeBytes),
      );
      const lines = [title && verbatim(title), about, shownNote && verbatim(shownNote)];
      paragraphs.push(
        fmt`🗂 ${FormattedString.join(
          lines.flatMap((line) => line || []),
          '\n',
        )}`,
      );
      const which = groups.length > 1 && facts(owner, title ?? date);
      const label = (text: string): string => shortenEnd(facts(text, which), 60);
      if (documentCount > 1 || alwaysAll) {
        rows.push([InlineKeyboard.text(label(words.downloadAll(documentCount)), `all:${id}`)]);
      }
      if (!isOpened && (shownNote !== note || entries.length < documentCount)) {
        rows.push([InlineKeyboard.text(label(words.open), `sending:${id}`)]);
      }
    }
    for (const entry of entries) {
      const number = listed.length > 1 ? `${listed.indexOf(entry) + 1}. ` : '';
      const { id, name } = entry;
      const about = facts(
        !isHeaded && owner,
        formats.date(entry.createdAt),
        formats.size(entry.sizeBytes),
        entry.corrected && words.corrected,
        entry.downloaded && `✓ ${words.downloaded}`,
      );
      const shown = name === null ? words.unnamed : verbatim(shorten(name, form.name));
      // Or it would read as one more document of the sending above it.
      const mark = !isHeaded && groups.some(hasHeading) ? '📄 ' : '';
      paragraphs.push(fmt`${mark}${number}${shown}\n${about}`);
      const label = number + shorten(name ?? words.unnamed, MAX_LABEL_LENGTH);
      const all = !isHeaded && alwaysAll && sending;
      rows.push([
        documentButton(label, id),
        ...(all ? [InlineKeyboard.text(words.downloadAll(1), `all:${sending.id}`)] : []),
      ]);
    }
  }
  return { text: FormattedString.join(paragraphs, '\n\n'), keyboard: new InlineKeyboard(rows) };
}

/**
 * Up to eight documents under up to eight sendings. Buttons cut long names short, so the text has
 * each under its button's number. A sending that is not shown in full has a button that opens it.
 */
export function documentList(
  reader: Reader,
  groups: readonly SendingGroup<Listed>[],
  terms: ListTerms,
): ReturnType<typeof listIn> {
  const lists = FORMS.map((form) => listIn(form, reader, groups, terms));
  return lists.find(({ text }) => text.text.length <= MAX_LIST_LENGTH) ?? lists.at(-1)!;
}
