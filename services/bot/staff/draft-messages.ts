import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import { accountHandle } from '../../domain/directory/account-handle.ts';
import type { Client } from '../../domain/directory/clients.ts';
import { wordsOfCaption } from '../../domain/drafts/caption.ts';
import { unsentFiles, type Draft } from '../../domain/drafts/drafts.ts';
import type { Recipient, RecipientAccount } from '../../domain/drafts/recipients.ts';
import { MAX_NOTE_LENGTH } from '../../domain/sendings/sending-words.ts';
import { verbatim, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { shorten } from '../user-text.ts';
import { sendButton } from './draft-button.ts';
import { STAFF_WORDING } from './wording.ts';

const MAX_NAMED = 10;
/** Ten such names fit in a message beside ten accounts and the longest note. */
const MAX_LISTED_NAME_LENGTH = 60;

const label = ({ code, name }: Client): string => `${code} · ${shorten(name, 40)}`;

/** Those that are still to go or, once the draft is sent, all of them. */
export function fileLine({ words: wordsOf, formats }: Reader, draft: Draft): FormattedString {
  const words = wordsOf(STAFF_WORDING);
  const files = draft.sent ? draft.files : unsentFiles(draft);
  const lines = files.slice(0, MAX_NAMED).map(({ name, sizeBytes }) => {
    const size = sizeBytes === null ? '' : `, ${formats.size(sizeBytes)}`;
    return fmt`${verbatim(files.length > 1 ? shorten(name, MAX_LISTED_NAME_LENGTH) : name)}${size}`;
  });
  const gone = draft.files.length - files.length;
  const list = [
    ...(gone > 0 ? [words.sentAlready(gone)] : []),
    ...(files.length === 1
      ? [fmt`${words.file}: ${lines[0]!}`]
      : [words.files(files.length), ...lines]),
    ...(files.length > MAX_NAMED ? [words.others(files.length - MAX_NAMED)] : []),
  ];
  return FormattedString.join(list, '\n');
}

/** What the client will read. It begins with its own line break. */
function captionLines(reader: Reader, { caption }: Draft): FormattedString {
  const words = reader.words(STAFF_WORDING);
  const read = wordsOfCaption(caption);
  if (!read) return fmt`\n${words.captionUnfit(MAX_NOTE_LENGTH)}`;
  const line = (field: 'title' | 'note'): FormattedString | string =>
    read[field] ? fmt`\n${words[field]}: ${verbatim(read[field])}` : '';
  return fmt`${line('title')}${line('note')}`;
}

export function particulars(reader: Reader, draft: Draft, { name, code }: Client): FormattedString {
  const words = reader.words(STAFF_WORDING);
  return fmt`${fileLine(reader, draft)}${captionLines(reader, draft)}
${words.client}: ${verbatim(name)}
${words.code}: ${verbatim(code)}`;
}

/** The office's name for the person first: the one in Telegram is whatever its owner likes. */
export function accountLabel(reader: Reader, account: RecipientAccount): string {
  const { invitedAs, name, username, channel } = account;
  const inTelegram = username ? `@${username}` : `id ${account.account}`;
  const handle =
    channel === 'telegram' ? inTelegram : accountHandle(account, reader.account.language);
  const names = [...new Set([invitedAs, name])].flatMap((each) => (each ? shorten(each, 40) : []));
  return [...names, handle].join(' · ');
}

/** Whom the file is for, where there is more than one answer. It begins with its own line break. */
export function audience(reader: Reader, { chosenIds }: Draft, client: Recipient): FormattedString {
  const words = reader.words(STAFF_WORDING);
  const { accounts } = client;
  if (chosenIds === null) {
    return accounts.length > 1 ? fmt`\n${words.for}: ${words.everybody(accounts.length)}` : fmt``;
  }
  if (chosenIds.length === 0) return fmt``;
  const named = accounts.filter(({ id }) => chosenIds.includes(id)).slice(0, MAX_NAMED);
  const lines = [
    ...named.map((account) => verbatim(accountLabel(reader, account))),
    ...(named.length < chosenIds.length ? [words.others(chosenIds.length - named.length)] : []),
  ];
  return fmt`\n${words.only}:\n${FormattedString.join(lines, '\n')}`;
}

export function choiceMessage(
  reader: Reader,
  draft: Draft,
  prompt: string,
  clients: readonly Client[],
): BotMessage {
  const keyboard = new InlineKeyboard();
  for (const client of clients) {
    keyboard.text(label(client), `file:pick:${draft.id}:${client.id}`).row();
  }
  keyboard.text(reader.words(STAFF_WORDING).cancel, `file:drop:${draft.id}`);
  return { text: fmt`${fileLine(reader, draft)}\n\n${prompt}`, keyboard };
}

/** "Send" takes the last row, which held no client, so a double tap on one cannot land on it. */
export function confirmMessage(
  reader: Reader,
  draft: Draft,
  client: Recipient,
  trouble?: string,
): BotMessage {
  const words = reader.words(STAFF_WORDING);
  const warning = client.accounts.length === 0 ? `\n\n${words.noAccount}` : '';
  const opening = trouble ?? FormattedString.bold(words.confirm);
  const keyboard = new InlineKeyboard();
  if (draft.caption) keyboard.text(words.dropCaption, `file:bare:${draft.id}`).row();
  if (client.accounts.length > 1 || draft.chosenIds) {
    keyboard.text(words.chooseAccounts, `file:who:${draft.id}:0`).row();
  }
  const facts = fmt`${particulars(reader, draft, client)}${audience(reader, draft, client)}`;
  return {
    text: fmt`${opening}\n\n${facts}${warning}`,
    keyboard: keyboard
      .text(words.another, `file:back:${draft.id}`)
      .text(words.cancel, `file:drop:${draft.id}`)
      .row()
      .text(words.sendTo(label(client)), sendButton(draft, client.id)),
  };
}

export function sentMessage(
  reader: Reader,
  draft: Draft,
  client: Recipient,
  opening?: string,
): BotMessage {
  const words = reader.words(STAFF_WORDING);
  const closing =
    client.accounts.length === 0 ? `${words.noAccount}\n${words.recall}` : words.recall;
  const facts = fmt`${particulars(reader, draft, client)}${audience(reader, draft, client)}`;
  return { text: fmt`${opening ?? words.sent}\n\n${facts}\n\n${closing}` };
}
