import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import type { InlineKeyboardButton } from 'grammy/types';
import type { InboxEntry } from '../../domain/documents/inbox.ts';
import { verbatim } from '../message.ts';
import type { Reader } from '../reader.ts';
import { clientLabel, shorten } from '../user-text.ts';
import { INBOX_WORDING } from './wording.ts';

export const INBOX_BUTTON = 'inbox';

const MAX_LABEL_LENGTH = 44;

/** A button that asks for a link to a document. */
export const documentButton = (label: string, documentId: string): InlineKeyboardButton =>
  InlineKeyboard.text(label, `doc:${documentId}`);

/** Adds a "My documents" button, in a row of its own. */
export function withInboxButton(reader: Reader, keyboard?: InlineKeyboard): InlineKeyboard {
  const button = InlineKeyboard.text(reader.words(INBOX_WORDING).myDocuments, INBOX_BUTTON);
  return new InlineKeyboard([...(keyboard?.inline_keyboard ?? []), [button]]);
}

/** Buttons cut long names short, so the text has each in full, under the button's number. */
export function documentList(
  { formats, words }: Reader,
  entries: readonly (InboxEntry & { downloaded?: boolean; corrected?: boolean })[],
  { nameClients }: { nameClients: boolean },
): { text: FormattedString; keyboard: InlineKeyboard } {
  const number = (index: number): string => (entries.length > 1 ? `${index + 1}. ` : '');
  const lines = entries.map((entry, index) => {
    const facts = [
      nameClients && entry.clientName && clientLabel(entry.clientName),
      formats.date(entry.createdAt),
      formats.size(entry.sizeBytes),
      entry.corrected && words(INBOX_WORDING).corrected,
      entry.downloaded && `✓ ${words(INBOX_WORDING).downloaded}`,
    ];
    return fmt`${number(index)}${verbatim(entry.name)}\n${facts.filter(Boolean).join(' · ')}`;
  });
  const rows = entries.map(({ id, name }, index) => [
    documentButton(number(index) + shorten(name, MAX_LABEL_LENGTH), id),
  ]);
  return { text: FormattedString.join(lines, '\n\n'), keyboard: new InlineKeyboard(rows) };
}
