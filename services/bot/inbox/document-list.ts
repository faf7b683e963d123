import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import type { InboxEntry } from '../../domain/documents/inbox.ts';
import { verbatim } from '../message.ts';
import type { Reader } from '../reader.ts';
import { shorten } from '../user-text.ts';
import { INBOX_WORDING } from './wording.ts';

export const INBOX_BUTTON = 'inbox';

const MAX_LABEL_LENGTH = 44;
const MAX_CLIENT_NAME_LENGTH = 80;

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
      nameClients && entry.clientName && shorten(entry.clientName, MAX_CLIENT_NAME_LENGTH),
      formats.date(entry.createdAt),
      formats.size(entry.sizeBytes),
      entry.corrected && words(INBOX_WORDING).corrected,
      entry.downloaded && `✓ ${words(INBOX_WORDING).downloaded}`,
    ];
    return fmt`${number(index)}${verbatim(entry.name)}\n${facts.filter(Boolean).join(' · ')}`;
  });
  const rows = entries.map(({ id, name }, index) => [
    InlineKeyboard.text(number(index) + shorten(name, MAX_LABEL_LENGTH), `doc:${id}`),
  ]);
  return { text: FormattedString.join(lines, '\n\n'), keyboard: new InlineKeyboard(rows) };
}
