import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import type { InlineKeyboardButton } from 'grammy/types';
import {
  isOwed,
  type AccountItem,
  type AccountRequest,
} from '../../domain/requests/account-requests.ts';
import { AWAITS_FILES_MS } from '../../domain/requests/awaited-item.ts';
import { itemStateWords, REQUEST_WORDING } from '../../domain/requests/item-wording.ts';
import type { RequestNews } from '../../domain/requests/request-news.ts';
import { BUTTONS } from '../incoming/buttons.ts';
import { INCOMING_WORDING } from '../incoming/wording.ts';
import { listing } from '../listing.ts';
import { verbatim, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { clientLabel, shorten, shortenEnd } from '../user-text.ts';
import { WEB_BUTTON } from '../web-inbox/composer.ts';
import { ASKING_WORDING } from './wording.ts';

const MAX_REASONS = 2;

function describe(reader: Reader, request: AccountRequest, nameClient: boolean): FormattedString {
  const { title, note, dueOn, clientName, items } = request;
  const returned = items.filter(({ state }) => state === 'returned').slice(0, MAX_REASONS);
  const lines = [
    fmt`${verbatim(title)}${nameClient ? fmt` · ${verbatim(clientLabel(clientName))}` : ''}`,
    reader.words(REQUEST_WORDING).due(reader.formats.calendarDate(dueOn)),
    note && verbatim(note),
    ...returned.map(({ name, reason }) => verbatim(`↩ ${name}: ${shortenEnd(reason!, 400)}`)),
  ];
  return FormattedString.join(
    lines.flatMap((line) => line || []),
    '\n',
  );
}

function itemButton({ account }: Reader, item: AccountItem): InlineKeyboardButton {
  const name = shorten(item.name, 50);
  const label = isOwed(item) ? name : `✓ ${name} · ${itemStateWords(item, account.language)}`;
  return InlineKeyboard.text(label, BUTTONS.item.data(item.id));
}

/** A notice or a reminder. With one request, its items are the buttons. */
export function wordRequests(
  reader: Reader,
  { requests, namesHidden, nameClients }: RequestNews,
  heading: string,
): BotMessage {
  const words = reader.words(ASKING_WORDING);
  const isPlain = requests.length === 1 && !namesHidden;
  const inBrief = ({ dueOn, items }: AccountRequest): FormattedString =>
    fmt`${words.items(items.length)}. ${reader.words(REQUEST_WORDING).due(reader.formats.calendarDate(dueOn))}`;
  const paragraphs = [
    FormattedString.bold(heading),
    ...listing(
      requests,
      (request) => (namesHidden ? inBrief(request) : describe(reader, request, nameClients)),
      reader.words(INCOMING_WORDING).more,
    ),
    ...(isPlain ? [words.hint] : []),
  ];
  const buttons = isPlain
    ? requests[0]!.items.map((item) => itemButton(reader, item))
    : [InlineKeyboard.text(words.open, BUTTONS.requests.data(0))];
  return {
    text: FormattedString.join(paragraphs, '\n\n'),
    keyboard: InlineKeyboard.from(buttons.map((each) => [each])),
  };
}

/** How to send files, and one request at a time with the state of each item. */
export function requestsMessage(
  reader: Reader,
  requests: readonly AccountRequest[],
  wanted: number,
): BotMessage {
  const [words, ofFiles] = [reader.words(ASKING_WORDING), reader.words(INCOMING_WORDING)];
  const page = Math.min(wanted, requests.length - 1);
  const request = requests[page];
  const arrow = (other: number, label: string): InlineKeyboardButton[] =>
    requests[other] ? [InlineKeyboard.text(label, BUTTONS.requests.data(other))] : [];
  const rows = [
    ...(request?.items ?? []).map((item) => [itemButton(reader, item)]),
    [
      ...arrow(page - 1, `‹ ${page}/${requests.length}`),
      ...arrow(page + 1, `${page + 2}/${requests.length} ›`),
    ],
    [InlineKeyboard.text(ofFiles.yours, BUTTONS.ownFiles.data())],
    [InlineKeyboard.text(ofFiles.inBrowser, WEB_BUTTON)],
  ];
  const nameClient = new Set(requests.map(({ clientId }) => clientId)).size > 1;
  const paragraphs = request
    ? [describe(reader, request, nameClient), words.hint]
    : [ofFiles.about, words.none];
  return {
    text: FormattedString.join(paragraphs, '\n\n'),
    keyboard: InlineKeyboard.from(rows.filter((row) => row.length > 0)),
  };
}

export function itemMessage(
  reader: Reader,
  { title, clientName }: AccountRequest,
  item: AccountItem,
): BotMessage {
  const [words, ofRequests] = [reader.words(ASKING_WORDING), reader.words(REQUEST_WORDING)];
  const { id, name, state, reason, isNothing } = item;
  const paragraphs = [
    fmt`${verbatim(name)}\n${verbatim(`${title} · ${clientLabel(clientName)}`)}`,
    ...(state === 'returned' ? [verbatim(`↩ ${reason}`)] : []),
    isNothing ? words.saidNothing : words.sendNow(AWAITS_FILES_MS / 60_000),
  ];
  const keyboard = new InlineKeyboard();
  if (isNothing) keyboard.text(ofRequests.unsay, BUTTONS.notNothing.data(id)).row();
  if (isOwed(item)) keyboard.text(ofRequests.nothing, BUTTONS.nothing.data(id)).row();
  return {
    text: FormattedString.join(paragraphs, '\n\n'),
    keyboard: keyboard.text(words.back, BUTTONS.requests.data(0)),
  };
}
