import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import type { InlineKeyboardButton } from 'grammy/types';
import { listOwnFiles, type OwnFile } from '../../domain/incoming/own-files.ts';
import type { IncomingPolicy } from '../../domain/incoming/policy.ts';
import {
  gatherReceipt,
  markTold,
  readReceipt,
  type ReceiptLine,
} from '../../domain/incoming/receipts.ts';
import {
  INCOMING_REFUSAL_WORDING,
  type IncomingRefusal,
} from '../../domain/incoming/refusal-wording.ts';
import type { Folding } from '../../domain/notices/lease-notices.ts';
import { isOwed, readAccountRequests } from '../../domain/requests/account-requests.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { verbatim, type BotMessage } from '../message.ts';
import type { NoticeHandler } from '../notices/handler.ts';
import type { Reader } from '../reader.ts';
import type { BotSettings } from '../settings.ts';
import { telegramLimits } from '../staff/telegram-files.ts';
import { shorten } from '../user-text.ts';
import { WEB_BUTTON } from '../web-inbox/composer.ts';
import { BUTTONS } from './buttons.ts';
import { INCOMING_WORDING } from './wording.ts';

export interface ReceiptParts {
  database: Database;
  policy: IncomingPolicy;
  telegramMegabytes: number;
}

export const receiptParts = (
  database: Database,
  { policies, telegram }: BotSettings,
): ReceiptParts => ({
  database,
  policy: policies.incoming,
  telegramMegabytes: telegramLimits(telegram).megabytes,
});

const MAX_LINES = 10;
const MAX_ITEM_BUTTONS = 12;
/** More than anybody sends at once. */
const MAX_FILES = 1_000;
const OWN_FILES_SHOWN = 10;

const nameOf = (name: string): FormattedString => verbatim(shorten(name, 60));

function lines<Item>(
  reader: Reader,
  items: readonly Item[],
  describe: (item: Item) => FormattedString,
): FormattedString {
  const rest = items.length - MAX_LINES;
  const more = rest > 0 ? [reader.words(INCOMING_WORDING).more(rest)] : [];
  return FormattedString.join([...items.slice(0, MAX_LINES).map(describe), ...more], '\n');
}

function fileLine(
  reader: Reader,
  { name, sizeBytes, itemName, isOpened }: OwnFile,
): FormattedString {
  const words = reader.words(INCOMING_WORDING);
  const facts = [reader.formats.size(sizeBytes), isOpened && words.opened]
    .filter(Boolean)
    .join(' · ');
  return fmt`${nameOf(name)} · ${facts}${itemName === null ? '' : fmt` → ${verbatim(shorten(itemName, 40))}`}`;
}

function takeBackButtons(
  reader: Reader,
  receiptId: number,
  files: readonly OwnFile[],
): InlineKeyboardButton[] {
  const words = reader.words(INCOMING_WORDING);
  const unopened = files.filter(({ isOpened }) => !isOpened);
  const each = unopened
    .slice(0, MAX_LINES)
    .map(({ id, name }) =>
      InlineKeyboard.text(words.takeBack(shorten(name, 40)), BUTTONS.takeBack.data(receiptId, id)),
    );
  const all = InlineKeyboard.text(words.takeAllBack, BUTTONS.takeAllBack.data(receiptId));
  return receiptId !== 0 && unopened.length > 1 ? [...each, all] : each;
}

const column = (buttons: InlineKeyboardButton[]): InlineKeyboard =>
  InlineKeyboard.from(buttons.map((each) => [each]));

export const storedIds = (receipt: readonly ReceiptLine[]): string[] =>
  receipt.flatMap(({ documentId }) => documentId ?? []);

/** What became of the files that came together, as it stands now. Undefined for an unknown receipt. */
export async function receiptMessage(
  parts: ReceiptParts,
  reader: Reader,
  receiptId: number,
): Promise<BotMessage | undefined> {
  const { database, policy, telegramMegabytes } = parts;
  const { account, formats } = reader;
  const words = reader.words(INCOMING_WORDING);
  const receipt = await readReceipt(database, account.id, receiptId);
  if (receipt.length === 0) return undefined;
  const files = (
    await listOwnFiles(database, account.id, { ids: storedIds(receipt), limit: MAX_FILES })
  ).toReversed();
  const refused = receipt.filter(({ documentId }) => documentId === null);
  const loose = new Set(
    files.filter(({ itemId }) => itemId === null).map(({ clientId }) => clientId),
  );
  const requests = loose.size > 0 ? await readAccountRequests(database, account.id) : [];
  const items = requests.flatMap(({ clientId, items }) =>
    loose.has(clientId) ? items.filter(isOwed) : [],
  );

  const why = ({ outcome }: ReceiptLine): string =>
    outcome === 'over-telegram'
      ? words.overTelegram(telegramMegabytes)
      : reader.words(INCOMING_REFUSAL_WORDING)[outcome as IncomingRefusal](policy, formats);
  const clients = [...new Set(files.map(({ clientName }) => clientName))].slice(0, 3).map(nameOf);
  const paragraphs = [
    files.length > 0 &&
      fmt`${FormattedString.bold(words.received(files.length))}\n${words.from} ${FormattedString.join(clients, ', ')}`,
    files.length > 0 && lines(reader, files, (file) => fileLine(reader, file)),
    refused.length > 0 &&
      fmt`${FormattedString.bold(words.notReceived)}\n${lines(reader, refused, (line) => fmt`${nameOf(line.name)}: ${why(line)}`)}`,
    items.length > 0 && words.whichItem,
    files.some(({ isOpened }) => !isOpened) && words.untilOpened,
  ].flatMap((paragraph) => paragraph || []);
  const keyboard = column([
    ...(refused.some(({ outcome }) => outcome === 'over-telegram')
      ? [InlineKeyboard.text(words.inBrowser, WEB_BUTTON)]
      : []),
    ...items
      .slice(0, MAX_ITEM_BUTTONS)
      .map(({ id, name }) =>
        InlineKeyboard.text(`→ ${shorten(name, 50)}`, BUTTONS.fileUnder.data(receiptId, id)),
      ),
    ...takeBackButtons(reader, receiptId, files),
  ]);
  return {
    text: paragraphs.length > 0 ? FormattedString.join(paragraphs, '\n\n') : words.noneLeft,
    keyboard,
  };
}

export async function ownFilesMessage(database: Database, reader: Reader): Promise<BotMessage> {
  const words = reader.words(INCOMING_WORDING);
  const files = await listOwnFiles(database, reader.account.id, { limit: OWN_FILES_SHOWN });
  if (files.length === 0) return { text: words.noneSent };
  return {
    text: fmt`${FormattedString.bold(words.yours)}\n${lines(reader, files, (file) => fileLine(reader, file))}\n\n${words.untilOpened}`,
    keyboard: column(takeBackButtons(reader, 0, files)),
  };
}

/** One message for an album, or for any files that came together. */
export function receiptNotice(parts: ReceiptParts, folding: Folding): NoticeHandler {
  const { database } = parts;
  return {
    folding,
    async word(reader, [{ id }]) {
      await gatherReceipt(database, reader.account.id, id);
      const message = await receiptMessage(parts, reader, id);
      return message && { message, onSent: () => markTold(database, reader.account.id, id) };
    },
  };
}
