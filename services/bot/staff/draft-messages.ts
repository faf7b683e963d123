import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import type { Client } from '../../domain/directory/clients.ts';
import type { Draft } from '../../domain/drafts/drafts.ts';
import type { Recipient } from '../../domain/drafts/recipients.ts';
import { verbatim, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { shorten } from '../user-text.ts';
import { STAFF_WORDING } from './wording.ts';

const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
/** A "send" button carries the client that its message names, so it can send to no other. */
export const DRAFT_BUTTON = new RegExp(`^file:(pick|send|back|drop):(\\d{1,15})(?::(${UUID}))?$`);

const label = ({ code, name }: Client): string => `${code} · ${shorten(name, 40)}`;

function fileLine({ words, formats }: Reader, { name, sizeBytes }: Draft): FormattedString {
  const size = sizeBytes === null ? '' : `, ${formats.size(sizeBytes)}`;
  return fmt`${words(STAFF_WORDING).file}: ${verbatim(name)}${size}`;
}

function particulars(reader: Reader, draft: Draft, { name, code }: Client): FormattedString {
  const words = reader.words(STAFF_WORDING);
  return fmt`${fileLine(reader, draft)}
${words.client}: ${verbatim(name)}
${words.code}: ${verbatim(code)}`;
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
  const warning = client.accounts === 0 ? `\n\n${words.noAccount}` : '';
  const opening = trouble ?? FormattedString.bold(words.confirm);
  return {
    text: fmt`${opening}\n\n${particulars(reader, draft, client)}${warning}`,
    keyboard: new InlineKeyboard()
      .text(words.another, `file:back:${draft.id}`)
      .text(words.cancel, `file:drop:${draft.id}`)
      .row()
      .text(words.sendTo(label(client)), `file:send:${draft.id}:${client.id}`),
  };
}

export function sentMessage(reader: Reader, draft: Draft, client: Recipient): BotMessage {
  const words = reader.words(STAFF_WORDING);
  const closing = client.accounts === 0 ? `${words.noAccount}\n${words.recall}` : words.recall;
  return { text: fmt`${words.sent}\n\n${particulars(reader, draft, client)}\n\n${closing}` };
}
